package io.jdbcstat.agent;

import io.jdbcstat.aggregator.Aggregator;
import io.jdbcstat.log.Log;

/** Turns the aggregator's duty cycle for ever. Agrona's {@code AgentRunner} would stop at an interrupt or an error. */
final class AggregatorLoop implements Runnable {
    private final Aggregator aggregator;
    private final Log log;

    AggregatorLoop(Aggregator aggregator, Log log) {
        this.aggregator = aggregator;
        this.log = log;
    }

    @Override
    public void run() {
        aggregator.onStart();
        int work = 1;
        while (true) {
            try {
                // A pending interrupt would turn every sleep into a spin.
                Thread.interrupted();
                aggregator.idle(work);
                work = aggregator.doWork();
            } catch (Throwable fault) {
                log.error("aggregator", fault);
                work = 0;
            }
        }
    }
}
