package io.jdbcstat.event;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** The aggregator reads a parcel while its thread still fills it, and once more when it has been queued. */
@JCStressTest
@Outcome(id = "3, 7", expect = ACCEPTABLE, desc = "Each event and each row is read once")
@State
public class ParcelStress implements Parcel.Reader {
    private volatile @Nullable Parcel parcel;
    private long events;
    private long rows;

    @Actor
    public void application() {
        Parcel own = new Parcel(0, null);
        parcel = own;
        own.add(Event.EXECUTION, Database.UNKNOWN, 0, 1, 0);
        own.grow(1, 0, 1);
        own.add(Event.EXECUTION, Database.UNKNOWN, 0, 1, 0);
        own.grow(2, 0, 2);
        own.add(Event.FETCH, Database.UNKNOWN, 0, 0, 0);
        own.grow(3, 0, 4);
    }

    @Actor
    public void aggregator() {
        read();
        read();
    }

    @Arbiter
    public void queued(JJ_Result result) {
        read();
        result.r1 = events;
        result.r2 = rows;
    }

    private void read() {
        Parcel seen = parcel;
        if (seen != null) {
            seen.readWith(this);
        }
    }

    @Override
    public void event(long header, Topic topic, long start, long nanos, long amount) {
        events++;
        rows += amount;
    }

    @Override
    public void gain(long header, Topic topic, long nanos, long amount) {
        rows += amount;
    }
}
