package io.jdbcstat.publish.background;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.history.Archive;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Orders what starts in the background: first the listener, which must see restores and resets, then the restore, then
 * reads and resets. Otherwise an early read would miss the saved rows, and they would outlive an early reset.
 */
public final class StartupGate implements Controls {
    /** After this, a stuck disk or name server no longer holds up readers. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(8);

    private final long deadline = System.nanoTime() + PATIENCE_NANOS;
    private final CountDownLatch listening;
    private final CountDownLatch restored;
    private volatile Controls target;

    public StartupGate(Controls pipeline, boolean awaitsListener, boolean awaitsRestore) {
        target = pipeline;
        listening = new CountDownLatch(awaitsListener ? 1 : 0);
        restored = new CountDownLatch(awaitsRestore ? 1 : 0);
    }

    public void listenerSettled(Controls fromNowOn) {
        target = fromNowOn;
        listening.countDown();
    }

    public void restoreSettled() {
        restored.countDown();
    }

    private Controls ready() {
        Latches.await(listening, deadline);
        Latches.await(restored, deadline);
        return target;
    }

    @Override
    public void restore(Snapshot saved) {
        Latches.await(listening, deadline);
        target.restore(saved);
    }

    @Override
    public LentSnapshot lend() {
        return ready().lend();
    }

    @Override
    public LentSnapshot lendPeriod(Span span) {
        return ready().lendPeriod(span);
    }

    @Override
    public LentSnapshot lendWithHistory() {
        return ready().lendWithHistory();
    }

    @Override
    public Archive archive(boolean withOpenMinute) {
        return target.archive(withOpenMinute);
    }

    @Override
    public void catchUp() {
        target.catchUp();
    }

    @Override
    public void beginExit() {
        target.beginExit();
    }

    @Override
    public void reset() {
        ready().reset();
    }

    @Override
    public void resetStatement(long queryId) {
        ready().resetStatement(queryId);
    }

    @Override
    public LentSnapshot lendAndReset() {
        return ready().lendAndReset();
    }

    @Override
    public LentSnapshot lendAndResetStatement(long queryId) {
        return ready().lendAndResetStatement(queryId);
    }

    @Override
    public void resetMinMax() {
        ready().resetMinMax();
    }

    @Override
    public List<Activity> activity(boolean withStacks) {
        return target.activity(withStacks);
    }

    @Override
    public Settings settings() {
        return target.settings();
    }

    @Override
    public void apply(Settings changed) {
        target.apply(changed);
    }

    @Override
    public List<SlowExecution> takeSlowExecutions() {
        return target.takeSlowExecutions();
    }

    @Override
    public long slowExecutionsLost() {
        return target.slowExecutionsLost();
    }
}
