package io.jdbcstat.snapshot;

import java.time.Instant;
import java.util.List;

/**
 * One minute of the wall clock, or the watched part of it.
 *
 * @param statements the rows that were active in it; each key is also in the snapshot's statements
 */
public record Window(Instant start, long observedMs, List<WindowRow> statements) {}
