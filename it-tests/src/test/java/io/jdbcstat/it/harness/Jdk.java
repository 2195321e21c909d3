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
    private static final int OLDEST_SUPPORTED = 17;
    private static final Path JDKS = Path.of("/usr/lib/jvm");

    public static Jdk current() {
        return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
    }

    /** The running JDK and one of each other supported version under {@code /usr/lib/jvm}, oldest first. */
    public static List<Jdk> installed() {
        Map<Integer, Jdk> byVersion = new TreeMap<>(Map.of(current().version(), current()));
        if (Files.isDirectory(JDKS)) {
            try (Stream<Path> homes = Files.list(JDKS)) {
                for (Path home : homes.sorted().toList()) {
                    int version = versionAt(home);
                    if (version >= OLDEST_SUPPORTED) {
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
