package io.jdbcstat.launcher;

import java.io.IOException;
import java.net.URISyntaxException;

/**
 * {@code java -jar}. Apart from {@link Launcher}, whose signatures need the module {@code java.instrument}.
 */
public final class CommandLauncher {
    private static final int ERROR_STATUS = 2;

    private CommandLauncher() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, IOException, URISyntaxException {
        AgentJar jar = AgentJar.ours();
        String need = jar.unmetNeed();
        if (need != null) {
            System.err.println("jdbcstat: the command line " + need);
            System.exit(ERROR_STATUS);
        }
        ClassLoader loader = AgentLoader.forCommands(jar);
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass("io.jdbcstat.cli.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }
}
