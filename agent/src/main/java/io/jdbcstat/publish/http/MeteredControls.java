package io.jdbcstat.publish.http;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.publish.prometheus.Metrics;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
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
        metrics().scrape(controls.snapshot(), log.errors(), out);
    }

    @Override
    public void reset() {
        snapshotAndReset();
    }

    @Override
    public void resetStatement(long queryId) {
        snapshotAndResetStatement(queryId);
    }

    @Override
    public synchronized Snapshot snapshotAndReset() {
        Snapshot last = controls.snapshotAndReset();
        metrics().count(last);
        metrics().afterReset();
        return last;
    }

    @Override
    public synchronized Snapshot snapshotAndResetStatement(long queryId) {
        Snapshot last = controls.snapshotAndResetStatement(queryId);
        metrics().count(last);
        metrics().afterResetStatement(queryId);
        return last;
    }

    @Override
    public synchronized void restore(Snapshot saved) {
        metrics().count(controls.snapshot());
        controls.restore(saved);
        metrics().afterRestore(saved);
        metrics().count(controls.snapshot());
    }

    /** Made at first use, to keep its classes out of the application's start-up. */
    private Metrics metrics() {
        if (metrics == null) {
            metrics = new Metrics(controls.settings().metricsTop());
        }
        return metrics;
    }

    @Override
    public Snapshot snapshot() {
        return controls.snapshot();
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
