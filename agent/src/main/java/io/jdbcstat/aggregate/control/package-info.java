/** The running agent as the views see it, from any thread. */
package io.jdbcstat.aggregate.control;
