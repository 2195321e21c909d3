package io.jdbcstat.handoff;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.J_Result;

/** A thread counts while the aggregator collects. An outcome that is not listed fails. */
public final class TallyStress {
    private static final List<Series> SERIES =
            Stream.generate(Series::other).limit(5).toList();

    private TallyStress() {}

    @JCStressTest
    @Outcome(id = "3", expect = ACCEPTABLE, desc = "Each execution arrives once, by a sample or by settling")
    @State
    public static class SettleBesideSample {
        private final Tally tally = new Tally(SERIES.get(0));
        private final AtomicLong queuedWeight = new AtomicLong();
        private long counted;

        @Actor
        public void execute() {
            tally.executed++;
            tally.executed++;
            queuedWeight.setRelease(tally.executed);
            tally.executed++;
        }

        @Actor
        public void collect() {
            counted += tally.settle();
            counted += tally.redeem(queuedWeight.getAndSet(0));
            counted += tally.settle();
        }

        @Arbiter
        public void finish(J_Result result) {
            result.r1 = counted + tally.redeem(queuedWeight.get()) + tally.settle();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"4", "5"},
            expect = ACCEPTABLE,
            desc = "A growing book hides none of its tallies")
    @State
    public static class ReadBesideGrowth {
        private final TallyBooks books = new TallyBooks();
        private final TallyBook book = books.open(0);

        public ReadBesideGrowth() {
            SERIES.subList(0, 4).forEach(series -> books.add(book, series));
        }

        @Actor
        public void grow() {
            books.add(book, SERIES.get(4));
        }

        @Actor
        public void read(I_Result result) {
            books.forEach(tally -> result.r1 += SERIES.contains(tally.series) ? 1 : 0);
        }
    }
}
