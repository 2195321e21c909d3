package io.jdbcstat.event.queue;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;

/** All that passes between the application's threads and the aggregator. A record, so that the JIT trusts its fields. */
public record Channel(Status status, Clock clock, ParcelQueues queues, Tallies tallies, StackBudget stacks, Log log) {
    public static Channel create(Settings settings, Clock clock, int cores, Log log) {
        ParcelQueues queues = new ParcelQueues(cores);
        return new Channel(
                new Status(settings),
                clock,
                queues,
                new Tallies(queues.stripeCount()),
                new StackBudget(queues, clock.nanoTime()),
                log);
    }
}
