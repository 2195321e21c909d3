/**
 * Likely misuses of JDBC, each a {@link io.jdbcstat.aggregate.findings.Rule} with its own state. Only the aggregator's thread comes
 * here.
 */
package io.jdbcstat.aggregate.findings;
