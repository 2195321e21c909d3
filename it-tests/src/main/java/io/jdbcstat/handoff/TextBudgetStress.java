package io.jdbcstat.handoff;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** A producer charges for a text while the aggregator refunds it and a second sample charges again. */
@JCStressTest
@Outcome(
        id = {"0, 0", "1, 0"},
        expect = ACCEPTABLE,
        desc = "Charged at most once, and refunded in full")
@State
public class TextBudgetStress {
    private final SampleQueues queues = new SampleQueues(1, 1);
    private final Series series = Series.other();
    private final long empty = queues.bytes();

    @Actor
    public void charge() {
        queues.charge(series);
    }

    @Actor
    public void chargeAndRefund() {
        queues.charge(series);
        queues.refund(series);
    }

    @Arbiter
    public void refund(JJ_Result result) {
        result.r1 = (queues.bytes() - empty) / series.bytes();
        queues.refund(series);
        result.r2 = queues.bytes() - empty;
    }
}
