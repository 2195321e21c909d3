/** Finds the indexes and the types that would improve PostgreSQL's plans. On the command's thread. */
package io.jdbcstat.cli.server.advice;
