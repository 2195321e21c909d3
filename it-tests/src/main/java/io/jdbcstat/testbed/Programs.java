package io.jdbcstat.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs installed programs. It looks where {@code scripts/test} looks. */
public final class Programs {
    private Programs() {}

    public static Optional<Path> find(String name) {
        List<Path> folders = new ArrayList<>();
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            folders.add(Path.of(folder));
        }
        folders.add(Path.of("/usr/sbin"));
        folders.addAll(binFoldersUnder(Path.of("/usr/lib/postgresql")));
        folders.addAll(binFoldersUnder(Project.tools()));
        return folders.stream()
                .map(folder -> folder.resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    public static Path require(String name) {
        return find(name).orElseThrow(() -> new IllegalStateException(missing(name)));
    }

    public static String missing(String name) {
        return name + " is not installed; scripts/test installs it where it can";
    }

    public static boolean runningAsRoot() {
        return System.getProperty("user.name").equals("root");
    }

    /** Runs a command to its end and returns what it printed; a failure carries that text. */
    public static String run(Path directory, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> binFoldersUnder(Path parent) {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(parent)) {
            return children.sorted(Comparator.reverseOrder())
                    .map(child -> child.resolve("bin"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
