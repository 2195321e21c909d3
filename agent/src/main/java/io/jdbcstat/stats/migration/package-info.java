/**
 * Brings snapshots of an older normaliser to today's ids and texts. It runs where a snapshot comes in: in the command
 * line, and on the thread that restores saved statistics.
 */
package io.jdbcstat.stats.migration;
