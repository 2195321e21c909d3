package io.jdbcstat.snapshot;

import java.time.Instant;
import java.util.List;

/** What was open when a borrow from {@code pool} timed out. */
public record BorrowTimeout(Instant at, String pool, List<Activity> activity) {}
