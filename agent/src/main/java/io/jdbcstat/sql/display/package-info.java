/**
 * Reads a normalised statement by its tokens: to shorten it for a row, lay it out on lines, compare it with another, or
 * tell why it repeats. These are pure functions of the text, for any thread but the application's.
 */
package io.jdbcstat.sql.display;
