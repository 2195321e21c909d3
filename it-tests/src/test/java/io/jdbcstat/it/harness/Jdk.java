package io.jdbcstat.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An installed JDK, by its feature version. */
public record Jdk(int version, Path home) {
    private static final int OLDEST_FOR_MAIN_JAR = 17;
    private static final Path JDKS = Path.of("/usr/lib/jvm");

    /** What tests fork unless they choose: the running JDK, or an old one after {@code -Dforks.java=8}. */
    public static Jdk current() {
        Integer chosen = Integer.getInteger("forks.java");
        return chosen == null ? running() : fromTools(chosen);
    }

    /** Java 8, 11 or 21, which {@code scripts/install-tools} installs. */
    public static Jdk fromTools(int version) {
        try {
            return new Jdk(
                    version,
                    Installed.program("java" + version).toRealPath().getParent().getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Jdk> old() {
        return List.of(fromTools(8), fromTools(11));
    }

    public static Jdk running() {
        return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
    }

    /** The current JDK and one of each other version from 17 under {@code /usr/lib/jvm}, oldest first. */
    public static List<Jdk> installed() {
        Map<Integer, Jdk> byVersion = new TreeMap<>(Map.of(current().version(), current()));
        if (!current().isOld() && Files.isDirectory(JDKS)) {
            try (Stream<Path> homes = Files.list(JDKS)) {
                for (Path home : homes.sorted().toList()) {
                    int version = versionAt(home);
                    if (version >= OLDEST_FOR_MAIN_JAR) {
                        byVersion.putIfAbsent(version, new Jdk(version, home));
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return List.copyOf(byVersion.values());
    }

    /** The newest JDK; the test is skipped if it is older than this. */
    public static Jdk atLeast(int version) {
        List<Jdk> installed = installed();
        Jdk newest = installed.get(installed.size() - 1);
        assumeTrue(newest.version() >= version, "no JDK " + version + " or newer is installed in " + JDKS);
        return newest;
    }

    /** Whether it needs {@code jdbcstat-java8.jar}. */
    public boolean isOld() {
        return version < OLDEST_FOR_MAIN_JAR;
    }

    /** Such as {@code java}, {@code jcmd} or {@code jlink}. */
    public Path tool(String name) {
        return home.resolve("bin").resolve(name);
    }

    @Override
    public String toString() {
        return "JDK " + version;
    }

    private static int versionAt(Path home) throws IOException {
        Path release = home.resolve("release");
        if (!Files.exists(release) || !Files.exists(home.resolve("bin/java"))) {
            return 0;
        }
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(release)) {
            properties.load(reader);
        }
        return Integer.parseInt(properties.getProperty("JAVA_VERSION", "0").replaceFirst("\\D*(\\d+).*", "$1"));
    }
}
