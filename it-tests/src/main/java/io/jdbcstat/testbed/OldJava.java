package io.jdbcstat.testbed;

import static java.util.Map.entry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a fork's class path fit Java 8 and 11, so that the same tests and benchmarks run there. */
public final class OldJava {
    /** By artifact id, for those of this module's libraries that need a newer Java. */
    private static final Map<String, String> OLDER_RELEASES = Map.ofEntries(
            entry("h2", "com.h2database:h2:2.2.224"),
            entry("hsqldb", "org.hsqldb:hsqldb:2.7.4:jdk8"),
            entry("derby", "org.apache.derby:derby:10.14.2.0"),
            entry("derbyshared", "org.apache.derby:derby:10.14.2.0"),
            entry("derbytools", "org.apache.derby:derby:10.14.2.0"),
            entry("HikariCP", "com.zaxxer:HikariCP:4.0.3"),
            entry("tomcat-jdbc", "org.apache.tomcat:tomcat-jdbc:9.0.83"),
            entry("tomcat-juli", "org.apache.tomcat:tomcat-juli:9.0.83"),
            entry("spring-jdbc", "org.springframework:spring-jdbc:5.3.31"),
            entry("spring-core", "org.springframework:spring-core:5.3.31"),
            entry("spring-beans", "org.springframework:spring-beans:5.3.31"),
            entry("spring-jcl", "org.springframework:spring-jcl:5.3.31"));

    private static final Path DOWNGRADER = MavenArtifacts.jar("xyz.wagyourtail.jvmdowngrader:jvmdowngrader:2.0.1:all");
    private static final Path FOLDER = newFolder();
    private static final Path SUBSTITUTES = FOLDER.resolve("substitutes.jar");
    private static final Map<Path, Path> LOWERED = new HashMap<>();

    static {
        downgrader("debug", "downgradeApi", SUBSTITUTES);
    }

    private OldJava() {}

    public static synchronized List<Path> fitted(List<Path> classPath) {
        List<Path> fitted = new ArrayList<>();
        for (Path entry : classPath) {
            fitted.add(Files.isDirectory(entry) ? LOWERED.computeIfAbsent(entry, OldJava::lower) : older(entry));
        }
        fitted.addAll(List.of(SUBSTITUTES, DOWNGRADER));
        return fitted;
    }

    private static Path older(Path jar) {
        // In a Maven repository: ARTIFACT/VERSION/FILE.jar
        int artifact = jar.getNameCount() - 3;
        String release =
                artifact < 0 ? null : OLDER_RELEASES.get(jar.getName(artifact).toString());
        return release == null ? jar : MavenArtifacts.jar(release);
    }

    private static Path lower(Path classes) {
        Path lowered = FOLDER.resolve(LOWERED.size() + ".jar");
        downgrader("downgrade", "--target", classes, lowered);
        return lowered;
    }

    private static void downgrader(Object... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Stream<Object> start = Stream.of(java, "-XX:TieredStopAtLevel=1", "-jar", DOWNGRADER, "--classVersion", 52);
        Programs.run(
                FOLDER,
                Stream.concat(start, Stream.of(arguments)).map(String::valueOf).toList());
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory(Project.target(), "lowered-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
