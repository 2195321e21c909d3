package io.jdbcstat.it.apps;

import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs fixtures for the tests that cannot use a folder of classes. */
public final class Jars {
    private Jars() {}

    /** These top-level or nested classes of this module. */
    static Path of(Path jar, Class<?>... classes) {
        Map<String, byte[]> entries = new HashMap<>();
        for (Class<?> type : classes) {
            entries.put(fileOf(type), bytesOf(type));
        }
        return write(jar, Map.of(), entries);
    }

    /** The JVM option that runs this class's {@code premain}. It brings this module's tests and Byte Buddy along. */
    public static String agentFlag(Class<?> premain) {
        try {
            Path jar = Files.createTempFile(
                    Files.createDirectories(Project.target().resolve("forks")), "agent", ".jar");
            String classPath = Project.target().resolve("test-classes").toUri() + " "
                    + Libraries.jar("byte-buddy").toUri();
            Map<String, String> manifest = Map.of(
                    "Premain-Class",
                    premain.getName(),
                    "Class-Path",
                    classPath,
                    "Can-Retransform-Classes",
                    "true",
                    "Can-Redefine-Classes",
                    "true");
            return "-javaagent:" + write(jar, manifest, Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path write(Path jar, Map<String, String> attributes, Map<String, byte[]> entries) {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        attributes.forEach(manifest.getMainAttributes()::putValue);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return jar;
    }

    static String fileOf(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }

    static byte[] bytesOf(Class<?> type) {
        try (InputStream in = type.getClassLoader().getResourceAsStream(fileOf(type))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
