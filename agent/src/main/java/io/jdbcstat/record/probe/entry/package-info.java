/** Turns what the advice at an entry point has read into a named request. Runs on the application's threads. */
package io.jdbcstat.record.probe.entry;
