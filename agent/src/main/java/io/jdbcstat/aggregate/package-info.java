/**
 * The tables' only writer: it reads the parcels, steers the sampling and answers commands. All of it runs on the thread
 * {@code jdbcstat-aggregator}, except {@link io.jdbcstat.aggregate.AggregatorControls} and what that says it does on a
 * reader's.
 */
package io.jdbcstat.aggregate;
