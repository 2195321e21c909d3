/**
 * Everything that talks to PostgreSQL: its activity, pg_stat_statements and plans, each joined to a snapshot. Only the
 * command line loads this package and its driver. A {@link io.jdbcstat.cli.server.Server} is used by one thread at a time,
 * and what it returns is immutable.
 */
package io.jdbcstat.cli.server;
