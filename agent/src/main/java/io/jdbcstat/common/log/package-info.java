/** The agent's lines on stderr. Any thread may count a fault, and the housekeeper prints it. */
package io.jdbcstat.common.log;
