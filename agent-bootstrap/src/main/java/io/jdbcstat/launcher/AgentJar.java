package io.jdbcstat.launcher;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** {@code jdbcstat.jar} or {@code jdbcstat-java8.jar}, and whether this Java can run it. */
final class AgentJar extends JarFile {
    /** Java 8 calls itself 1.8. */
    static final int JAVA =
            Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));

    AgentJar(File file) throws IOException {
        super(file, false);
    }

    /** A JVM that was given both jars takes the launcher from the first, which may be too new for it. */
    static AgentJar ours() throws IOException, URISyntaxException {
        AgentJar first = at(Objects.requireNonNull(AgentJar.class.getResource("AgentJar.class")));
        if (first.unmetNeed() != null) {
            for (URL copy : Collections.list(ClassLoader.getSystemResources("io/jdbcstat/launcher/AgentJar.class"))) {
                AgentJar other = at(copy);
                if (other.isLowered()) {
                    first.close();
                    return other;
                }
                other.close();
            }
        }
        return first;
    }

    private static AgentJar at(URL entry) throws IOException, URISyntaxException {
        return new AgentJar(new File(
                ((JarURLConnection) entry.openConnection()).getJarFileURL().toURI()));
    }

    @Nullable
    String attribute(String name) throws IOException {
        return getManifest().getMainAttributes().getValue(name);
    }

    boolean isLowered() throws IOException {
        return "8".equals(attribute("Oldest-Java"));
    }

    /** The end of a sentence that says why this Java cannot run the jar; null if it can. */
    @Nullable
    String unmetNeed() throws IOException {
        String running = ", and this is Java " + System.getProperty("java.version");
        if (JAVA == 9 || JAVA == 10) {
            return "needs Java 17 or later, or Java 8 or 11 with jdbcstat-java8.jar" + running;
        }
        return JAVA >= 17 || isLowered() ? null : "needs Java 17 or later" + running + "; use jdbcstat-java8.jar here";
    }
}
