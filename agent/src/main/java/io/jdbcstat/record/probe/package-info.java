/**
 * Records JDBC calls, on the application's threads: decides which call counts, draws, times it and sends an event. It
 * analyses nothing, builds no stack frames, and never locks or waits.
 */
package io.jdbcstat.record.probe;
