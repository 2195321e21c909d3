package io.jdbcstat.publish;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.aggregate.control.SharedSnapshots;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.history.Archive;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Cut;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** Stands in for the pipeline: it holds a snapshot, and notes what it is asked to do. */
public final class FakeControls implements Controls {
    public final List<String> commands = new CopyOnWriteArrayList<>();
    public final BlockingQueue<SlowExecution> slow = new LinkedBlockingQueue<>();
    public volatile long slowLost;
    public volatile Snapshot snapshot;
    public volatile Runnable beforeSnapshot = () -> {};
    public volatile Runnable beforeRestore = () -> {};
    private final SharedSnapshots shared = new SharedSnapshots(this::take, () -> 0);
    private volatile Settings settings;

    public FakeControls(String arguments, Snapshot snapshot) {
        this.settings = Settings.of(arguments);
        this.snapshot = snapshot;
    }

    public static long calls(Snapshot snapshot) {
        return snapshot.statements().stream().mapToLong(StatementStats::calls).sum();
    }

    /** A table of one row. */
    public static Snapshot withCalls(long calls) {
        return SampleSnapshots.of(
                SampleSnapshots.row("select ?").calls((double) calls, 1).build());
    }

    @Override
    public LentSnapshot lend() {
        return shared.lend();
    }

    @Override
    public LentSnapshot lendPeriod(Span span) {
        return shared.lend(() -> Cut.of(take(), span));
    }

    @Override
    public LentSnapshot lendWithHistory() {
        return lend();
    }

    @Override
    public Archive archive(boolean withOpenMinute) {
        return new Archive(true, Long.MAX_VALUE);
    }

    @Override
    public void catchUp() {}

    @Override
    public void beginExit() {
        shared.beginExit();
    }

    private Snapshot take() {
        beforeSnapshot.run();
        return snapshot;
    }

    @Override
    public List<Activity> activity(boolean withStacks) {
        return withStacks ? SampleSnapshots.shop().activity() : snapshot.activity();
    }

    @Override
    public void reset() {
        commands.add("reset");
    }

    @Override
    public void resetStatement(long queryId) {
        commands.add("reset " + queryId);
    }

    @Override
    public LentSnapshot lendAndReset() {
        LentSnapshot last = lend();
        reset();
        return last;
    }

    @Override
    public LentSnapshot lendAndResetStatement(long queryId) {
        LentSnapshot last = lend();
        resetStatement(queryId);
        return last;
    }

    @Override
    public void resetMinMax() {
        commands.add("resetMinMax");
    }

    @Override
    public void restore(Snapshot saved) {
        beforeRestore.run();
        commands.add("restore");
        snapshot = withCalls(calls(snapshot) + calls(saved));
        shared.tableChanged();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public void apply(Settings changed) {
        settings = changed;
    }

    @Override
    public List<SlowExecution> takeSlowExecutions() {
        List<SlowExecution> taken = new ArrayList<>();
        slow.drainTo(taken);
        return taken;
    }

    @Override
    public long slowExecutionsLost() {
        return slowLost;
    }
}
