/** MySQL and MariaDB: logging in, lock waits and statement digests. On the command's thread. */
package io.jdbcstat.cli.server.mysql;
