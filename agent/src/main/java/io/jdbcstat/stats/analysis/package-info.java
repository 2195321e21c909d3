/** Merges, subtracts and compares snapshots, on a reader's thread. */
package io.jdbcstat.stats.analysis;
