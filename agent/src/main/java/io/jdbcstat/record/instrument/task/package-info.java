/** Changes a few methods of the JDK's executors, so that they tell of their tasks. Runs once, at start-up. */
package io.jdbcstat.record.instrument.task;
