package io.jdbcstat.load;

/**
 * What the clients did in one run.
 *
 * @param cpuNanos for each transaction, of all Java threads in this JVM; with several clients it covers the lead-in too
 * @param p50Nanos latency from the intended start; NaN in a closed loop
 */
public record Slice(double perSecond, double cpuNanos, double p50Nanos, double p99Nanos) {}
