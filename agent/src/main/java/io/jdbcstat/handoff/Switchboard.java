package io.jdbcstat.handoff;

import io.jdbcstat.config.Settings;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The few flags that every execution reads, and that change rarely. */
public final class Switchboard {
    public volatile Policy policy;

    /** Grows at each reset, which voids the marks left on a {@link Series}. Only the aggregator writes it. */
    public volatile int epoch = 1;

    /** An execution passed while recording was off, so no row that exists is exact any more. */
    public volatile boolean missedWhileOff;

    /** The application has used JDBC. */
    public volatile boolean used;

    /** Woken at the first use. */
    public volatile @Nullable Thread waitingForUse;

    Switchboard(Settings settings) {
        policy = new Policy(settings, null);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one writer
    public void nextEpoch() {
        epoch++;
    }

    public void noteUse() {
        if (!used) {
            used = true;
            LockSupport.unpark(waitingForUse);
        }
    }

    /** One caller at a time. */
    public void apply(Settings settings) {
        policy = new Policy(settings, policy);
    }
}
