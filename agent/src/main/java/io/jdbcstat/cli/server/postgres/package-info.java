/** PostgreSQL: logging in, pg_stat_activity and pg_stat_statements. On the command's thread. */
package io.jdbcstat.cli.server.postgres;
