package io.jdbcstat.aggregate.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.jdbcstat.stats.Snapshot;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one snapshot in the application's heap, however many readers come. Any thread may call.
 *
 * <p>Readers go in rounds. A reader joins the round that has not begun, since only that is sure to cover every execution
 * before its call. The round begins when the one before has returned its snapshot: one of its readers asks for room and
 * takes the next, and all of them get that, or the same refusal.
 *
 * <p>A stuck disk or client must not stop every other reader. So a round that has waited for some seconds goes ahead
 * beside the stuck one, if the heap has room for several snapshots.
 */
public final class SharedSnapshots {
    private static final long OVERTAKE_AFTER_NANOS = SECONDS.toNanos(3);
    private static final int SNAPSHOTS_FREE_TO_OVERTAKE = 4;
    private static final int PATIENCE_SECONDS = 20;
    private static final int POLL_MS = 100;

    private static final class Round {
        final Supplier<Snapshot> taker;
        final long formedNanos = System.nanoTime();
        int readers;

        /** Whether a reader that comes after it began may still join. */
        boolean joinable;

        volatile @Nullable Snapshot snapshot;

        @Nullable
        String refusal;

        Round(Supplier<Snapshot> taker) {
            this.taker = taker;
        }
    }

    private final Supplier<Snapshot> plainTaker;
    private final LongSupplier bytesNeeded;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<Round> waiting = new ArrayDeque<>();
    private final Deque<Round> begun = new ArrayDeque<>();
    private boolean taking;
    private volatile boolean exiting;

    // Written by the reader that is taking.
    private long lastBytes;
    private WeakReference<Snapshot> last = new WeakReference<>(null);

    /** Both may throw an IllegalStateException, which becomes the readers' refusal. */
    public SharedSnapshots(Supplier<Snapshot> taker, LongSupplier bytesNeeded) {
        this.plainTaker = taker;
        this.bytesNeeded = bytesNeeded;
    }

    /** Throws an IllegalStateException that says why, if there is no snapshot to be had. */
    public LentSnapshot lend() {
        return lend(plainTaker);
    }

    /** Likewise, but in a round of its own, for a taker that also changes the table. */
    public LentSnapshot lend(Supplier<Snapshot> taker) {
        Share share = null;
        lock.lock();
        try {
            share = new Share(roundFor(taker));
            await(share.round);
            return share;
        } catch (RuntimeException | Error failure) {
            if (share != null) {
                share.close();
            }
            throw failure;
        } finally {
            lock.unlock();
        }
    }

    /** From now on a read need only cover what ran before this call, so the last files can all share one snapshot. */
    public void beginExit() {
        exiting = true;
    }

    /** After a restore or a reset, which even a reader at exit must see. */
    public void tableChanged() {
        lock.lock();
        try {
            begun.forEach(round -> round.joinable = false);
        } finally {
            lock.unlock();
        }
    }

    private Round roundFor(Supplier<Snapshot> taker) {
        Round latest = waiting.isEmpty() ? begun.peekLast() : waiting.peekLast();
        if (latest != null && latest.taker.equals(taker) && (!waiting.isEmpty() || latest.joinable)) {
            return latest;
        }
        waiting.add(new Round(taker));
        return waiting.getLast();
    }

    /** An application may read on a thread that is interrupted, which must not fail the other readers of its round. */
    private void await(Round round) {
        boolean interrupted = Thread.interrupted();
        try {
            while (round.snapshot == null) {
                long waitedNanos = System.nanoTime() - round.formedNanos;
                if (round.refusal != null) {
                    throw new IllegalStateException(round.refusal);
                } else if (round.equals(waiting.peekFirst()) && mayBegin(waitedNanos)) {
                    take(round);
                } else if (waiting.contains(round) && waitedNanos > SECONDS.toNanos(PATIENCE_SECONDS)) {
                    waiting.remove(round);
                    round.refusal = "other readers have kept jdbcstat busy for " + PATIENCE_SECONDS + " s; try again";
                } else {
                    try {
                        var unused = changed.await(POLL_MS, MILLISECONDS);
                    } catch (InterruptedException e) {
                        interrupted = true;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean mayBegin(long waitedNanos) {
        return !taking
                && (begun.isEmpty()
                        || (waitedNanos > OVERTAKE_AFTER_NANOS
                                && HeapRoom.has(SNAPSHOTS_FREE_TO_OVERTAKE * lastBytes)));
    }

    /** Lets go of the lock meanwhile. */
    private void take(Round round) {
        boolean alone = begun.isEmpty();
        begun.add(round);
        waiting.remove(round);
        round.joinable = exiting;
        taking = true;
        String refusal = "another reader failed to take the snapshot; try again";
        lock.unlock();
        try {
            long bytes = bytesNeeded.getAsLong();
            // Until the last snapshot is collected, the heap counts it as used; this one takes its place.
            requireRoom(bytes, alone && !last.refersTo(null) ? lastBytes : 0);
            Snapshot snapshot = round.taker.get();
            last = new WeakReference<>(snapshot);
            lastBytes = bytes;
            round.snapshot = snapshot;
        } catch (IllegalStateException refused) {
            refusal = String.valueOf(refused.getMessage());
            throw refused;
        } finally {
            lock.lock();
            taking = false;
            if (round.snapshot == null) {
                round.refusal = refusal;
                round.joinable = false;
            }
            changed.signalAll();
        }
    }

    private void requireRoom(long bytes, long garbageBytes) {
        if (HeapRoom.has(bytes - garbageBytes)) {
            return;
        }
        if (exiting) {
            // There will be no later try, and only a collection tells how much of a full heap is garbage.
            System.gc();
        }
        HeapRoom.require(bytes, "the snapshot", "raise -Xmx, or lower max");
    }

    private final class Share implements LentSnapshot {
        final Round round;
        private boolean closed;

        Share(Round round) {
            this.round = round;
            round.readers++;
        }

        @Override
        public Snapshot snapshot() {
            return Objects.requireNonNull(round.snapshot, "the loan is closed");
        }

        @Override
        public boolean isAwaited() {
            lock.lock();
            try {
                return !closed && !waiting.isEmpty();
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void close() {
            lock.lock();
            try {
                if (!closed && --round.readers == 0) {
                    round.snapshot = null;
                    waiting.remove(round);
                    begun.remove(round);
                    changed.signalAll();
                }
                closed = true;
            } finally {
                lock.unlock();
            }
        }
    }
}
