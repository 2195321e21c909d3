package io.jdbcstat.publish.http;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.history.Archive;
import io.jdbcstat.publish.prometheus.Metrics;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@link Metrics} in step with the table: snapshots alone do not show what ran just before a reset, or which
 * counts were restored. The lock puts scrapes, resets and restores in one order.
 */
final class MeteredControls implements Controls {
    private final Controls controls;
    private final Log log;
    private @Nullable Metrics metrics;

    MeteredControls(Controls controls, Log log) {
        this.controls = controls;
        this.log = log;
    }

    /** @param out must not block */
    synchronized void scrape(OutputStream out) throws IOException {
        try (LentSnapshot loan = controls.lend()) {
            metrics().scrape(loan.snapshot(), log.errors(), out);
        }
    }

    /** Where the heap has no room for a last look, a reset matters most: it is what makes room. */
    @Override
    public synchronized void reset() {
        try {
            lendAndReset().close();
        } catch (HeapRoom.Lacking noRoom) {
            controls.reset();
            metrics().afterReset();
        }
    }

    @Override
    public synchronized void resetStatement(long queryId) {
        try {
            lendAndResetStatement(queryId).close();
        } catch (HeapRoom.Lacking noRoom) {
            controls.resetStatement(queryId);
            metrics().afterResetStatement(queryId);
        }
    }

    @Override
    public synchronized LentSnapshot lendAndReset() {
        LentSnapshot last = counted(controls.lendAndReset());
        metrics().afterReset();
        return last;
    }

    @Override
    public synchronized LentSnapshot lendAndResetStatement(long queryId) {
        LentSnapshot last = counted(controls.lendAndResetStatement(queryId));
        metrics().afterResetStatement(queryId);
        return last;
    }

    @Override
    public synchronized void restore(Snapshot saved) {
        if (metrics().wantsCountBefore(saved, controls.settings().max())) {
            try {
                counted(controls.lend()).close();
            } catch (IllegalStateException refused) {
                // The counters may then take an evicted row for another. Saving matters more.
            }
        }
        controls.restore(saved);
        metrics().afterRestore(saved);
    }

    private LentSnapshot counted(LentSnapshot loan) {
        try {
            metrics().count(loan.snapshot());
            return loan;
        } catch (RuntimeException | Error failure) {
            loan.close();
            throw failure;
        }
    }

    /** Made at first use, to keep its classes out of the application's start-up. */
    private Metrics metrics() {
        if (metrics == null) {
            metrics = new Metrics(controls.settings().metricsTop());
        }
        return metrics;
    }

    @Override
    public LentSnapshot lend() {
        return controls.lend();
    }

    @Override
    public LentSnapshot lendPeriod(Span span) {
        return controls.lendPeriod(span);
    }

    @Override
    public LentSnapshot lendWithHistory() {
        return controls.lendWithHistory();
    }

    @Override
    public Archive archive(boolean withOpenMinute) {
        return controls.archive(withOpenMinute);
    }

    @Override
    public void catchUp() {
        controls.catchUp();
    }

    @Override
    public void beginExit() {
        controls.beginExit();
    }

    @Override
    public List<Activity> activity(boolean withStacks) {
        return controls.activity(withStacks);
    }

    @Override
    public void resetMinMax() {
        controls.resetMinMax();
    }

    @Override
    public Settings settings() {
        return controls.settings();
    }

    @Override
    public void apply(Settings changed) {
        controls.apply(changed);
    }

    @Override
    public List<SlowExecution> takeSlowExecutions() {
        return controls.takeSlowExecutions();
    }

    @Override
    public long slowExecutionsLost() {
        return controls.slowExecutionsLost();
    }
}
