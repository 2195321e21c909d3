package io.jdbcstat.cli.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The jars that a command can give to another JVM. */
public final class OurJars {
    static final String FOR_JAVA_8 = "jdbcstat-java8.jar";

    private OurJars() {}

    /** The one that this command runs from. */
    public static Path own() {
        return Path.of(URI.create(OurJars.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    /** Our own jar if it runs on Java 8, or else one beside it: by Maven's name for it, or by the build's. */
    public static Optional<Path> forJava8() {
        Path own = own();
        String mavenName = own.getFileName().toString().replaceFirst("\\.jar$", "-java8.jar");
        return isLowered(own)
                ? Optional.of(own)
                : Stream.of(mavenName, FOR_JAVA_8)
                        .map(own::resolveSibling)
                        .filter(Files::isRegularFile)
                        .findFirst();
    }

    private static boolean isLowered(Path file) {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            return "8".equals(jar.getManifest().getMainAttributes().getValue("Oldest-Java"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
