/**
 * Makes a normalised statement easy to read: short enough for a row, or laid out on lines. These are pure functions of
 * the text, for any thread but the application's.
 */
package io.jdbcstat.sql.display;
