package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;

/**
 * One request, step by step.
 *
 * @param at when it ended
 * @param statements its executions, those of the missing steps included
 * @param missingSteps how many steps were cut from the end, which only old files have
 */
public record RequestExample(
        Instant at, double requestTime, long statements, List<RequestStep> steps, long missingSteps) {}
