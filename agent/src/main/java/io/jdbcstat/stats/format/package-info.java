/** Reads and writes snapshots as JSON and CSV, on a reader's thread. */
package io.jdbcstat.stats.format;
