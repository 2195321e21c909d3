/** Writes snapshots and the slow log to files, and keeps statistics across restarts. */
package io.jdbcstat.publish.file;
