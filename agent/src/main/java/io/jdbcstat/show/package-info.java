/** Snapshots for people: as text, and as the report. */
package io.jdbcstat.show;
