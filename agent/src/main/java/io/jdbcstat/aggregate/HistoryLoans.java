package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.thread.Turn;
import io.jdbcstat.history.Archive;
import io.jdbcstat.history.JvmHistory;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.FleetSum;
import io.jdbcstat.stats.analysis.Steps;
import io.jdbcstat.stats.analysis.WithHistory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores closed minutes, and lends periods that are summed from them. One period is in the heap at a time. Its readers
 * take turns of their own, so that a slow folder holds up no plain snapshot.
 */
final class HistoryLoans {
    private static final Duration SHOWN_BY_DEFAULT = Duration.ofDays(1);

    private final ClosedMinutes minutes;
    private final Origin origin;
    private final @Nullable Path folder;
    private final LongConsumer onSize;
    private final Archive archive;
    private final Turn turn = new Turn();

    HistoryLoans(ClosedMinutes minutes, Origin origin, @Nullable Path folder, LongConsumer onSize) {
        this.onSize = onSize;
        this.minutes = minutes;
        this.origin = origin;
        this.folder = folder;
        archive = new Archive(folder != null, Runtime.getRuntime().maxMemory());
    }

    /** Returns the archive, with every minute that has closed. */
    synchronized Archive store() {
        try {
            for (Snapshot minute = minutes.take(); minute != null; minute = minutes.take()) {
                archive.add(withHost(minute));
                onSize.accept(archive.bytes());
            }
            return archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LentSnapshot lendPeriod(Span span, Supplier<Snapshot> openMinute, Supplier<List<Activity>> activity) {
        return inTurn(() -> {
            Snapshot open = openMinute.get();
            Snapshot period = read(span, open);
            // What is open now belongs to a period that ends in this minute.
            boolean current = span.to().isAfter(open.info().statsReset());
            return new Loan(current ? period.withActivity(activity.get()) : period, null);
        });
    }

    LentSnapshot lendWithHistory(Supplier<Snapshot> openMinute, Supplier<LentSnapshot> plain) {
        return inTurn(() -> {
            Snapshot open = openMinute.get();
            Span day = new Span(
                    open.info().takenAt().minus(SHOWN_BY_DEFAULT), open.info().takenAt());
            Snapshot period;
            try {
                period = read(day, open);
            } catch (HeapRoom.Lacking noRoom) {
                period = new FleetSum(day, Steps.MINUTE, 1).result(List.of(String.valueOf(noRoom.getMessage())));
            }
            LentSnapshot run = plain.get();
            try {
                return new Loan(WithHistory.of(run.snapshot(), period), run);
            } catch (RuntimeException | Error failure) {
                run.close();
                throw failure;
            }
        });
    }

    private Snapshot read(Span span, Snapshot openMinute) {
        JvmHistory history = new JvmHistory(store(), folder, withHost(openMinute));
        HeapRoom.require(history.bytesNeeded(), "the history", "raise -Xmx, or read the history folder itself");
        return history.period(span);
    }

    private Snapshot withHost(Snapshot minute) {
        return minute.withInfo(minute.info().onHost(origin.host()));
    }

    private LentSnapshot inTurn(Supplier<Loan> taker) {
        turn.take();
        // An application may read on a thread that is interrupted, which would close the files.
        boolean interrupted = Thread.interrupted();
        try {
            return taker.get();
        } catch (RuntimeException | Error failure) {
            turn.end();
            throw failure;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private final class Loan implements LentSnapshot {
        private final AtomicReference<@Nullable Snapshot> snapshot;
        private final @Nullable LentSnapshot inner;

        Loan(Snapshot snapshot, @Nullable LentSnapshot inner) {
            this.snapshot = new AtomicReference<>(snapshot);
            this.inner = inner;
        }

        @Override
        public Snapshot snapshot() {
            return Objects.requireNonNull(snapshot.get(), "the loan is closed");
        }

        @Override
        public boolean isAwaited() {
            return snapshot.get() != null && (turn.isAwaited() || (inner != null && inner.isAwaited()));
        }

        @Override
        public void close() {
            if (snapshot.getAndSet(null) != null) {
                if (inner != null) {
                    inner.close();
                }
                turn.end();
            }
        }
    }
}
