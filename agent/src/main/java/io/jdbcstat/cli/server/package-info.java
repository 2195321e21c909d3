/**
 * A database server's view, joined to a snapshot: its activity, its figures for each statement, plans and advice. What
 * differs between servers is behind {@link io.jdbcstat.cli.server.Product}. Only the command line loads this package
 * and a driver. A {@link io.jdbcstat.cli.server.Server} is used by one thread at a time, and what it returns is
 * immutable.
 */
package io.jdbcstat.cli.server;
