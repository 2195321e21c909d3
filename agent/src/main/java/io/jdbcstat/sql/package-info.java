/** Turns SQL into normalised text and an id, mostly on the application's threads. */
package io.jdbcstat.sql;
