/** Writes snapshots to files and keeps them across restarts, each exporter on a thread of its own. */
package io.jdbcstat.publish;
