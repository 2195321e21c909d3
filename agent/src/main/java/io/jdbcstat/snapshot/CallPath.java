package io.jdbcstat.snapshot;

import java.util.List;

/**
 * One way to a call site.
 *
 * @param frames the application's frames, innermost first
 */
public record CallPath(List<String> frames, double calls, double totalExecTime) {}
