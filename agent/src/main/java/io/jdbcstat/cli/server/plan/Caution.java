package io.jdbcstat.cli.server.plan;

/**
 * Why the application's plan is, or may be, another than ours.
 *
 * @param forbidsAdvice whether that is so likely that nothing may be concluded from ours
 */
public record Caution(String text, boolean forbidsAdvice) {}
