package io.jdbcstat.bench;

import io.jdbcstat.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the benchmarks ask of Linux. */
final class Machine {
    static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final int PIN_ATTEMPTS = 3;

    private Machine() {}

    static String describe() throws IOException {
        // Linux on ARM names no model.
        return field("/proc/cpuinfo", "model name").orElse("An unnamed CPU") + ", " + CORES + " cores, Linux "
                + System.getProperty("os.arch") + ", JDK " + MeasuredJava.version();
    }

    /** Moves every thread of every process that this one started, the server's too, to the last core that it may use. */
    static void pinChildren() throws IOException {
        String core =
                field("/proc/self/status", "Cpus_allowed_list").orElseThrow().replaceFirst(".*\\D", "");
        for (ProcessHandle child : ProcessHandle.current().descendants().toList()) {
            pin(child, core);
        }
    }

    private static void pin(ProcessHandle process, String core) {
        for (int attempt = 1; process.isAlive(); attempt++) {
            try {
                Programs.run(Lab.FOLDER, List.of("taskset", "-a", "-c", "-p", core, Long.toString(process.pid())));
                return;
            } catch (IllegalStateException failure) {
                // It also fails when a thread ends under it.
                if (attempt == PIN_ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    private static Optional<String> field(String file, String name) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
