package io.jdbcstat.event.queue;

import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Flag;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether and how the agent records. Every call reads it, and it changes rarely. */
public final class Status {
    /** A gap in a transaction that is worth a stack from inside it. */
    public static final long LONG_GAP_NANOS = 60_000_000;

    /** Written by whoever applies settings, one at a time. */
    public volatile Policy policy;

    /** Something passed unseen, while recording was off or for lack of a tally. It may be any row's, so none is exact. */
    public final Flag missedAnywhere = new Flag();

    /** Woken when the application first uses JDBC. */
    public volatile @Nullable Thread waitingForUse;

    /** A numeric rate has skipped an execution of {@code <none>}, which has no request at whose end to count it. */
    public final Flag skippedOutsideRequests = new Flag();

    /** When the aggregator last tidied up, about once a second. */
    public volatile long aggregatorSeenAt;

    /** Told of new settings, on the thread that applies them. */
    public volatile @Nullable Consumer<Settings> onChange;

    /** When such a gap last ended; 0 if none has. Written by the application's threads. */
    public volatile long longGapAt;

    private volatile boolean used;

    Status(Settings settings) {
        policy = new Policy(settings, null);
    }

    public boolean used() {
        return used;
    }

    public void noteUse() {
        if (!used) {
            used = true;
            LockSupport.unpark(waitingForUse);
        }
    }

    public void apply(Settings settings) {
        policy = new Policy(settings, policy);
        Consumer<Settings> listener = onChange;
        if (listener != null) {
            listener.accept(settings);
        }
    }
}
