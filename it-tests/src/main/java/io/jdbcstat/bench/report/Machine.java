package io.jdbcstat.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the figures were measured on. */
public final class Machine {
    public static final int CORES = Runtime.getRuntime().availableProcessors();
    public static final String ARCHITECTURE = System.getProperty("os.arch");

    private Machine() {}

    public static String describe() {
        return cpuModel() + ", " + CORES + " cores, " + System.getProperty("os.name") + " " + ARCHITECTURE + ", JDK "
                + Runtime.version();
    }

    private static String cpuModel() {
        try {
            // Linux on ARM names no model, only its part number.
            return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                    .filter(line -> line.startsWith("model name") || line.startsWith("CPU part"))
                    .map(line -> line.replaceFirst("model name\\s*:", "").strip())
                    .findFirst()
                    .orElse("unknown CPU");
        } catch (IOException notLinux) {
            return "unknown CPU";
        }
    }
}
