package io.jdbcstat.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The fat jars of two applications with Hibernate, HikariCP and H2. */
public final class SpringBootJar {
    private SpringBootJar() {}

    /** The one in {@code src/spring-boot}. It exits by itself. */
    public static Path build() {
        return build("spring-boot", "library.jar");
    }

    /** The one in {@code src/spring-boot-2}. */
    public static Path buildForJava8() {
        return build("spring-boot-2", "nursery.jar");
    }

    /** Builds it with Spring Boot's own plug-in, once for each version of the sources. */
    private static synchronized Path build(String folder, String jarName) {
        Path sources = Project.root().resolve("it-tests/src/" + folder);
        try (Stream<Path> walk = Files.walk(sources)) {
            List<Path> files = walk.filter(Files::isRegularFile).sorted().toList();
            CRC32 version = new CRC32();
            for (Path file : files) {
                version.update(Files.readAllBytes(file));
            }
            Path project = Project.tools().resolve(folder + "-" + Long.toHexString(version.getValue()));
            Path jar = project.resolve(jarName);
            if (!Files.exists(jar)) {
                for (Path file : files) {
                    Path copy = project.resolve(sources.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.write(copy, Files.readAllBytes(file));
                }
                Programs.run(project, List.of("mvn", "-B", "-q", "-Dmaven.test.skip", "package"));
                // The plug-in first writes a plain jar under its name, which an interrupted build would leave.
                Files.move(project.resolve("target/" + jarName), jar);
            }
            return jar;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
