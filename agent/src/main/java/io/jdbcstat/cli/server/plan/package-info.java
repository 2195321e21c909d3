/** Gets from PostgreSQL the plan that the application gets, and judges whether it is. On the command's thread. */
package io.jdbcstat.cli.server.plan;
