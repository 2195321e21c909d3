package io.jdbcstat.load;

/**
 * What the clients did in one measured stretch.
 *
 * @param cpuNanos of all Java threads in this JVM; the collector's and the compiler's are not among them
 * @param p50Nanos latency from the intended start; NaN in a closed loop, which reads no clock
 */
public record Slice(long transactions, long nanos, long cpuNanos, double p50Nanos, double p99Nanos) {}
