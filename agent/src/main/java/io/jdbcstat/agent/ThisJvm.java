package io.jdbcstat.agent;

import io.jdbcstat.aggregate.Origin;
import io.jdbcstat.record.instrument.DriverReport;
import io.jdbcstat.stats.DriverStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes this JVM for its snapshots. */
final class ThisJvm implements Origin {
    private final String version;
    private final DriverReport drivers;
    private volatile @Nullable String host;

    ThisJvm(String version, DriverReport drivers) {
        this.version = version;
        this.drivers = drivers;
    }

    @Override
    public String host() {
        String known = host;
        if (known == null) {
            known = findHost();
            host = known;
        }
        return known;
    }

    /** Not by {@code InetAddress}, which may wait for DNS, and freezes network settings that the application may set. */
    private static String findHost() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            return Objects.toString(
                    System.getenv("COMPUTERNAME"), Objects.toString(System.getenv("HOSTNAME"), "unknown"));
        }
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public String agentVersion() {
        return version;
    }

    @Override
    public List<DriverStatus> drivers() {
        return drivers.lines();
    }
}
