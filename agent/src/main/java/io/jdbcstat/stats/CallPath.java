package io.jdbcstat.stats;

import java.util.List;

/**
 * One way to a call site.
 *
 * @param frames the application's frames, innermost first. They may start with plumbing that lies inside the site.
 */
public record CallPath(List<String> frames, double calls, double totalExecTime, long samples) {
    /** The frame that stands for a cut in the middle. */
    public static final String CUT = "...";
}
