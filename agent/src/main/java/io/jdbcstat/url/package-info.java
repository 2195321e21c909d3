/** Turns a JDBC URL into a label without its secrets. Pure functions, for any thread. */
package io.jdbcstat.url;
