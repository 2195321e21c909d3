package io.jdbcstat.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The fat jar of the application in {@code src/spring-boot}: Hibernate, HikariCP and H2. It exits by itself. */
public final class SpringBootJar {
    private SpringBootJar() {}

    /** Builds it with Spring Boot's own plug-in, once for each version of the sources. */
    public static synchronized Path build() {
        Path sources = Project.root().resolve("it-tests/src/spring-boot");
        try (Stream<Path> walk = Files.walk(sources)) {
            List<Path> files = walk.filter(Files::isRegularFile).sorted().toList();
            CRC32 version = new CRC32();
            for (Path file : files) {
                version.update(Files.readAllBytes(file));
            }
            Path project = Project.tools().resolve("spring-boot-" + Long.toHexString(version.getValue()));
            Path jar = project.resolve("library.jar");
            if (!Files.exists(jar)) {
                for (Path file : files) {
                    Path copy = project.resolve(sources.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.write(copy, Files.readAllBytes(file));
                }
                Programs.run(project, List.of("mvn", "-B", "-q", "-Dmaven.test.skip", "package"));
                // The plug-in first writes a plain jar under its name, which an interrupted build would leave.
                Files.move(project.resolve("target/library.jar"), jar);
            }
            return jar;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
