package io.jdbcstat.launcher;

import java.io.IOException;
import java.net.URISyntaxException;

/** {@code java -jar}. Apart from {@link Launcher}, whose signatures need the module {@code java.instrument}. */
public final class CommandLauncher {
    private CommandLauncher() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, IOException, URISyntaxException {
        ClassLoader loader = AgentLoader.ofOurJar();
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass("io.jdbcstat.cli.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }
}
