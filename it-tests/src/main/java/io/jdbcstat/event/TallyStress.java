package io.jdbcstat.event;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** Two threads count at one stripe, and one of them also collects. */
@JCStressTest
@Outcome(id = "3, 9", expect = ACCEPTABLE, desc = "No count and no maximum is lost")
@State
public class TallyStress {
    private static final int COUNT = 0;
    private static final int MAXIMUM = 1;

    private final Tally tally = new Tally(Event.COMMIT, Database.UNKNOWN, null, 1);
    private long taken;
    private long most;

    @Actor
    public void count() {
        tally.add(0, COUNT, 1);
        tally.raise(0, MAXIMUM, 9);
    }

    @Actor
    public void countAndCollect() {
        tally.add(0, COUNT, 2);
        tally.raise(0, MAXIMUM, 5);
        taken = tally.take(COUNT);
        most = tally.takeMax(MAXIMUM);
    }

    @Arbiter
    public void collectAgain(JJ_Result result) {
        result.r1 = taken + tally.take(COUNT);
        result.r2 = Math.max(most, tally.takeMax(MAXIMUM));
    }
}
