/** Finds the handle for a text, on the application's threads. The aggregator sweeps the cache. */
package io.jdbcstat.record.probe.statement;
