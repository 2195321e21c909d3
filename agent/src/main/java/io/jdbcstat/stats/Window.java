package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;

/**
 * One minute of the wall clock, or the watched part of it.
 *
 * @param statements the rows that were active in it; each key is also in the snapshot's statements
 * @param endpoints those that were active in it; each name is also in the snapshot's endpoints
 */
public record Window(Instant start, long observedMs, List<WindowRow> statements, List<WindowEndpoint> endpoints) {}
