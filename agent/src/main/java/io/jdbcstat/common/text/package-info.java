/** Keeps users' text from acting on a terminal or a log. Pure functions, for any thread. */
package io.jdbcstat.common.text;
