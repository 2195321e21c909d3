package io.jdbcstat.aggregate;

import io.jdbcstat.stats.DriverStatus;
import java.util.List;

/** What a snapshot says of the JVM and the agent, beside the table. */
public interface Origin {
    String host();

    long pid();

    String agentVersion();

    List<DriverStatus> drivers();
}
