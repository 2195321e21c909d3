package io.jdbcstat.probe;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.jdbcstat.aggregator.FetchWatcher;
import io.jdbcstat.config.Settings;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.log.Log;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** A row is read just as the aggregator tells its sample to come again. */
@JCStressTest
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "That row is counted, and so is the next")
@State
public class ReofferStress {
    /** A queue is too large to make for each trial, and has one consumer. */
    private static final ThreadLocal<Reader> READERS = ThreadLocal.withInitial(Reader::new);

    private static final Series SERIES = Series.other();

    private final Sample sample = new Sample(SERIES, 1, 1);
    private final StandIn resultSet = new StandIn();
    private final FetchWatcher aggregator = new FetchWatcher(sample);
    private boolean offeredAgain;

    public ReofferStress() {
        sample.fetching = true;
        Fetches.follow(resultSet, new Session(false, 0, 0), sample);
        aggregator.receive();
    }

    @Actor
    public void read() {
        offeredAgain = READERS.get().readRow(resultSet);
    }

    @Actor
    public void tell() {
        aggregator.nextRound();
    }

    /** Rounds are tens of milliseconds apart, so the later ones see all that the reader wrote. */
    @Arbiter
    public void goOn(JJ_Result result) {
        result.r1 = settle(offeredAgain);
        result.r2 = settle(READERS.get().readRow(resultSet));
    }

    private long settle(boolean queued) {
        if (queued) {
            aggregator.receive();
        }
        aggregator.nextRound();
        aggregator.nextRound();
        return aggregator.rowsCounted();
    }

    private static final class Reader {
        private final Shared shared = Shared.create(Settings.of(""), new Ticker(0), 1, name -> false, new Log());
        private final Fetches fetches = JdbcProbe.create(shared, 1).fetches();

        /** Returns whether that queued the sample. */
        boolean readRow(StandIn resultSet) {
            fetches.afterNext(resultSet, fetches.beforeNext(resultSet), true, null);
            return shared.queues().stripe(0).poll() != null;
        }
    }
}
