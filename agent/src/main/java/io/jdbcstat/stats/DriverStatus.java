package io.jdbcstat.stats;

/**
 * What the agent did with the JDBC classes of one Java package.
 *
 * @param name the package
 */
public record DriverStatus(String name, boolean instrumented, int classes, String reason) {}
