/**
 * Snapshots as text for people: for the command line, {@code dump_on_exit} and JMX alike. The layout may change between
 * releases. Nothing here does I/O or keeps state, so any thread may call it.
 */
package io.jdbcstat.show.text;
