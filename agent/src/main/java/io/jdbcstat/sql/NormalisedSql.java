package io.jdbcstat.sql;

/**
 * A statement without its literals.
 *
 * @param id the hash of the whole normalised text; never 0 or 1, which are reserved
 * @param text cut at {@link Normaliser#MAX_TEXT_CHARS}
 */
public record NormalisedSql(long id, String text, StatementKind kind) {}
