package io.jdbcstat.publish.jmx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.thread.Threads;
import io.jdbcstat.common.thread.Turn;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hands a snapshot's JSON to a client piece by piece, so that its text is never in the application's heap. A thread
 * writes the JSON, and waits whenever a piece is ready. One dump is open at a time; a client that stops asking loses it.
 */
final class DumpInPieces {
    /** Under half of G1's smallest region, from which an array needs a region of its own. */
    static final int PIECE_BYTES = 256 << 10;

    /** How long a client may leave a piece lying: while another reader waits, and at most. */
    private static final Duration FAIR_PAUSE = Duration.ofSeconds(5);

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final int POLL_MS = 100;

    private final Turn turn = new Turn();
    private final AtomicLong opened = new AtomicLong();
    private final Log log;
    private volatile @Nullable Dump current;

    DumpInPieces(Log log) {
        this.log = log;
    }

    /** Returns the id to {@link #read} with. {@code shown} makes what is sent of the lent snapshot. */
    String open(Supplier<LentSnapshot> loans, UnaryOperator<Snapshot> shown) {
        turn.take();
        LentSnapshot loan = null;
        try {
            loan = loans.get();
            Snapshot snapshot = shown.apply(loan.snapshot());
            Dump dump = new Dump(Long.toString(opened.incrementAndGet()), loan);
            current = dump;
            Threads.daemon("jdbcstat-dump", () -> dump.send(snapshot)).start();
            return dump.id;
        } catch (RuntimeException | Error failure) {
            if (loan != null) {
                loan.close();
            }
            turn.end();
            throw failure;
        }
    }

    /** The next piece; an empty one ends the dump. */
    byte[] read(String id) throws InterruptedException {
        Dump dump = current;
        while (dump != null && dump.id.equals(id) && !dump.ended) {
            byte[] piece = dump.pieces.poll(POLL_MS, MILLISECONDS);
            if (piece != null) {
                return piece;
            }
        }
        throw new IllegalStateException("this dump has ended, or its client paused for too long; open another");
    }

    private final class Dump extends OutputStream {
        final String id;
        final SynchronousQueue<byte[]> pieces = new SynchronousQueue<>();
        volatile boolean ended;
        private final LentSnapshot loan;

        Dump(String id, LentSnapshot loan) {
            this.loan = loan;
            this.id = id;
        }

        void send(Snapshot snapshot) {
            try {
                SnapshotJson.write(
                        snapshot, new OutputStreamWriter(new BufferedOutputStream(this, PIECE_BYTES), UTF_8));
                handOver(new byte[0]);
            } catch (IOException clientLeft) {
                // No fault of the agent.
            } catch (RuntimeException | Error failure) {
                log.error("jmx", failure);
            } finally {
                ended = true;
                loan.close();
                turn.end();
            }
        }

        @Override
        public void write(int oneByte) throws IOException {
            handOver(new byte[] {(byte) oneByte});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            handOver(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        private Duration allowedPause() {
            return turn.isAwaited() || loan.isAwaited() ? FAIR_PAUSE : LONGEST_PAUSE;
        }

        private void handOver(byte[] piece) throws IOException {
            long start = System.nanoTime();
            while (!ended && System.nanoTime() - start < allowedPause().toNanos()) {
                try {
                    if (pieces.offer(piece, POLL_MS, MILLISECONDS)) {
                        return;
                    }
                } catch (InterruptedException stray) {
                    // Some applications interrupt every thread.
                }
            }
            ended = true;
            throw new IOException("the client has left");
        }
    }
}
