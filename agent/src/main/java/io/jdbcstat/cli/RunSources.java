package io.jdbcstat.cli;

import io.jdbcstat.cli.gate.TestRun;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.common.log.Reason;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The sources of {@code baseline} and {@code check}. They take folders, since build tools expand no wildcards. */
final class RunSources {
    static final String HELP =
            "A snapshot of each JVM of the run, or a folder whose .json files are those. Any other source works too.";

    private RunSources() {}

    static TestRun read(List<String> sources) {
        TestRun run = new TestRun();
        for (String source : sources) {
            for (String name : isFolder(source) ? snapshotsIn(Path.of(source)) : List.of(source)) {
                run.add(name, Source.read(name));
            }
        }
        return run;
    }

    private static boolean isFolder(String source) {
        return new File(source).isDirectory();
    }

    private static List<String> snapshotsIn(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            List<String> files = children.map(Path::toString)
                    .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".json"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new CommandException(
                        folder + " has no .json file; see that the tests ran, with the agent and its dump_on_exit");
            }
            return files;
        } catch (IOException e) {
            throw new CommandException("cannot read " + folder + ": " + Reason.of(e) + "; give a readable folder", e);
        }
    }
}
