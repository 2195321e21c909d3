/**
 * Carries requests to the tasks that they hand over, and names the tasks that have none. Runs on the application's
 * threads, except those that carry virtual threads.
 */
package io.jdbcstat.record.probe.task;
