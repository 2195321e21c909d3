/** Makes the agent's daemon threads, from whichever thread starts a part. */
package io.jdbcstat.common.thread;
