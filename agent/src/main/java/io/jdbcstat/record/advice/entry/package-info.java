/**
 * The code that is pasted into entry points, and runs on the application's threads. It names no framework: each row of
 * the table of entry points says where its {@link io.jdbcstat.record.advice.entry.Read} parameters come from.
 */
package io.jdbcstat.record.advice.entry;
