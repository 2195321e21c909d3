package io.jdbcstat.cli.server;

import java.util.List;

/**
 * What came of looking at some statements.
 *
 * @param judged how many had a plan or figures that could be trusted, whether or not they got advice
 */
public record Verdicts(List<Advice> advice, int judged, List<NotJudged> notJudged) {
    /** A statement of which nothing can be said, which is not the same as one that is fine. */
    public record NotJudged(SeenStatement statement, String reason) {}
}
