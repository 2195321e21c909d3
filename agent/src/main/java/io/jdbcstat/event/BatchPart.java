package io.jdbcstat.event;

/** One text of a batch that has several, and the share of the batch's time that it is given. */
public record BatchPart(StatementHandle statement, double share) {}
