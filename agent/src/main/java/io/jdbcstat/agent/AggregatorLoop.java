package io.jdbcstat.agent;

import io.jdbcstat.aggregate.Aggregator;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.thread.Threads;

/** Turns the aggregator's duty cycle for ever. Agrona's {@code AgentRunner} would stop at an interrupt or an error. */
final class AggregatorLoop implements Runnable {
    private final Aggregator aggregator;
    private final Log log;
    private volatile Thread thread;

    AggregatorLoop(Aggregator aggregator, Log log) {
        this.aggregator = aggregator;
        this.log = log;
        this.thread = Threads.daemon(aggregator.roleName(), this);
    }

    void start() {
        thread.start();
    }

    /** Only a second error, inside the handler of a first, ends the thread; {@code Thread.stop} can do that. */
    void restartIfDead() {
        if (!thread.isAlive()) {
            log.error("aggregator", new IllegalThreadStateException());
            thread = Threads.daemon(aggregator.roleName(), this);
            start();
        }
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
