/**
 * The way from the application's threads to the aggregator, and the signals that go back: the queues, the tallies, the
 * clock, the policy and the budget for stacks. Both sides use it, and nothing here ever waits.
 */
package io.jdbcstat.event.queue;
