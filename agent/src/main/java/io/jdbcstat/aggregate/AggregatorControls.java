package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.aggregate.control.SharedSnapshots;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.history.Archive;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Sends readers' commands to the aggregator, and waits a limited time for each. */
public final class AggregatorControls implements Controls {
    private static final int TIMEOUT_SECONDS = 10;
    private static final int TIMEOUT_SECONDS_AFTER_TESTS = 100;
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Aggregator aggregator;
    private final Status status;
    private final Log log;
    private final TableCommands tables;
    private final Origin origin;
    private @Nullable SharedSnapshots snapshots;
    private @Nullable HistoryLoans history;

    /** To be made before the aggregator's thread starts. */
    public AggregatorControls(Aggregator aggregator) {
        this.aggregator = aggregator;
        this.status = aggregator.channel.status();
        this.log = aggregator.channel.log();
        this.tables = new TableCommands(aggregator);
        this.origin = aggregator.origin;
    }

    @Override
    public LentSnapshot lend() {
        return snapshots().lend();
    }

    @Override
    public LentSnapshot lendPeriod(Span span) {
        return history().lendPeriod(span, this::openMinute, () -> activity(false));
    }

    @Override
    public LentSnapshot lendWithHistory() {
        return history().lendWithHistory(this::openMinute, this::lend);
    }

    @Override
    public Archive archive(boolean withOpenMinute) {
        await(afterCatchingUp(withOpenMinute ? aggregator::closeMinute : () -> {}));
        return history().store();
    }

    /** Stores the minutes that have closed. Some thread has to call it every few seconds. */
    public void storeMinutes() {
        if (!aggregator.minutes.isEmpty()) {
            history().store();
        }
    }

    /** Made at first use, as {@link #snapshots} is. */
    private synchronized HistoryLoans history() {
        if (history == null) {
            history = new HistoryLoans(
                    aggregator.minutes, origin, settings().history(), bytes -> tables.historyBytes = bytes);
        }
        return history;
    }

    private Snapshot openMinute() {
        return await(new FutureTask<>(() -> {
            tables.catchUp();
            return aggregator.openMinute();
        }));
    }

    @Override
    public void catchUp() {
        await(afterCatchingUp(() -> {}));
    }

    @Override
    public void beginExit() {
        aggregator.incidents.beginExit();
        snapshots().beginExit();
    }

    @Override
    public LentSnapshot lendAndReset() {
        return snapshots().lend(() -> snapshotAnd(tables::reset));
    }

    @Override
    public LentSnapshot lendAndResetStatement(long queryId) {
        return snapshots().lend(() -> snapshotAnd(() -> tables.resetStatement(queryId)));
    }

    /** Made at first use, to keep its classes and lambdas out of the application's start-up. */
    private synchronized SharedSnapshots snapshots() {
        if (snapshots == null) {
            snapshots = new SharedSnapshots(
                    () -> snapshotAnd(() -> {}), () -> await(new FutureTask<>(tables::bytesOfCopy)));
        }
        return snapshots;
    }

    private Snapshot snapshotAnd(Runnable next) {
        String host = origin.host();
        TableCommands.Copy copy = await(new FutureTask<>(() -> {
            tables.catchUp();
            TableCommands.Copy frozen = tables.copy(host);
            next.run();
            return frozen;
        }));
        return SnapshotAssembly.of(copy, activity(false));
    }

    @Override
    public List<Activity> activity(boolean withStacks) {
        return aggregator.activity.now(withStacks);
    }

    @Override
    public void reset() {
        run(tables::reset);
    }

    @Override
    public void resetStatement(long queryId) {
        run(() -> tables.resetStatement(queryId));
    }

    @Override
    public void resetMinMax() {
        run(tables::resetMinMax);
    }

    @Override
    public void restore(Snapshot saved) {
        String host = origin.host();
        FutureTask<Boolean> command = afterCatchingUp(() -> tables.restore(saved, host));
        while (!aggregator.submit(command)) {
            Thread.interrupted();
            LockSupport.parkNanos(RETRY_NANOS);
        }
        resultOf(command, Long.MAX_VALUE);
        snapshots().tableChanged();
    }

    @Override
    public Settings settings() {
        return status.policy.settings;
    }

    /** Recording can be turned off even when the aggregator is stuck. Only turning it on waits for that thread. */
    @Override
    public void apply(Settings changed) {
        boolean turnedOn;
        synchronized (this) {
            boolean wasOff = status.policy.off;
            status.apply(changed);
            turnedOn = wasOff && !status.policy.off;
        }
        if (turnedOn && status.missedAnywhere.isRaised()) {
            // The mark is for the rows that existed while recording was off, not for those that start now.
            catchUp();
        }
    }

    @Override
    public List<SlowExecution> takeSlowExecutions() {
        return aggregator.slowLog.take();
    }

    @Override
    public long slowExecutionsLost() {
        return aggregator.slowLog.lost();
    }

    private void run(Runnable command) {
        await(afterCatchingUp(command));
        snapshots().tableChanged();
    }

    private FutureTask<Boolean> afterCatchingUp(Runnable command) {
        return new FutureTask<>(() -> {
            tables.catchUp();
            command.run();
            return true;
        });
    }

    private <T> T await(FutureTask<T> command) {
        if (!aggregator.submit(command)) {
            throw notAnswering("has too many requests waiting");
        }
        boolean afterTests = aggregator.channel.queues().haveCarriedTests();
        return resultOf(command, TimeUnit.SECONDS.toNanos(afterTests ? TIMEOUT_SECONDS_AFTER_TESTS : TIMEOUT_SECONDS));
    }

    /** An interrupt neither ends the wait nor is lost: other readers may be waiting for the same result. */
    private <T> T resultOf(FutureTask<T> command, long limitNanos) {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return command.get(limitNanos - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (TimeoutException e) {
            command.cancel(false);
            throw notAnswering("did not answer within " + TimeUnit.NANOSECONDS.toSeconds(limitNanos) + " s");
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() != null ? e.getCause() : e;
            log.error("command", cause);
            throw new IllegalStateException(
                    "the jdbcstat aggregator failed with " + cause.getClass().getName(), cause);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private IllegalStateException notAnswering(String what) {
        return new IllegalStateException(
                "the jdbcstat aggregator " + what + "; its thread is " + aggregator.describeThread()
                        + ". It may be suspended or starved of CPU; the application is not affected");
    }
}
