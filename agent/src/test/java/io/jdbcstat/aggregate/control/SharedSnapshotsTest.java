package io.jdbcstat.aggregate.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedSnapshotsTest {
    /** There is room for one, and never for the several that it takes to overtake a reader. */
    private static final long LARGE = Runtime.getRuntime().maxMemory() / 7;

    private final AtomicInteger taken = new AtomicInteger();
    private volatile long bytes = LARGE;
    private volatile Runnable whileTaking = () -> {};
    private final SharedSnapshots shared = new SharedSnapshots(this::take, () -> bytes);

    private Snapshot take() {
        whileTaking.run();
        return SampleSnapshots.of(
                SampleSnapshots.row("snapshot " + taken.incrementAndGet()).build());
    }

    private static String read(LentSnapshot loan) {
        try (loan) {
            return loan.snapshot().statements().get(0).query();
        }
    }

    /** Returns once the reader has joined its round. */
    private static Future<String> waiting(Callable<LentSnapshot> lender) {
        FutureTask<String> result = new FutureTask<>(() -> read(lender.call()));
        Thread thread = new Thread(result);
        thread.start();
        while (thread.getState() != Thread.State.TIMED_WAITING && !result.isDone()) {
            Thread.onSpinWait();
        }
        return result;
    }

    @Test
    void thoseWhoWaitShareTheNextSnapshotOnceTheLastIsReturned() throws Exception {
        LentSnapshot first = shared.lend();
        assertThat(first.isAwaited()).isFalse();
        List<Future<String>> readers = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            readers.add(waiting(shared::lend));
        }
        assertThat(first.isAwaited()).isTrue();
        assertThat(taken).hasValue(1);

        first.close();
        first.close();

        for (Future<String> reader : readers) {
            assertThat(reader.get()).isEqualTo("snapshot 2");
        }
        assertThat(read(shared.lend())).isEqualTo("snapshot 3");
    }

    @Test
    void aResetKeepsItsPlaceAndSharesWithNobody() throws Exception {
        LentSnapshot first = shared.lend();
        Future<String> before = waiting(shared::lend);
        Future<String> reset = waiting(() -> shared.lend(this::take));
        Future<String> after = waiting(shared::lend);
        first.close();

        assertThat(List.of(before.get(), reset.get(), after.get()))
                .containsExactly("snapshot 2", "snapshot 3", "snapshot 4");
    }

    @Test
    void aRefusalReachesItsWholeRoundAndNoLaterOne() {
        LentSnapshot first = shared.lend();
        bytes = Long.MAX_VALUE / 2;
        List<Future<String>> readers = List.of(waiting(shared::lend), waiting(shared::lend));
        first.close();

        readers.forEach(reader -> assertThatThrownBy(reader::get).hasMessageContaining("cannot spare"));
        bytes = 0;
        assertThat(read(shared.lend())).isEqualTo("snapshot 2");
    }

    @Test
    void anErrorWhileTakingBlocksNoLaterReader() {
        whileTaking = () -> {
            throw new StackOverflowError();
        };
        assertThatThrownBy(shared::lend).isInstanceOf(StackOverflowError.class);

        whileTaking = () -> {};
        assertThat(read(shared.lend())).isEqualTo("snapshot 1");
    }

    @Test
    void atExitAllShareOneSnapshotUntilTheTableChanges() throws Exception {
        shared.beginExit();
        LentSnapshot first = shared.lend();
        assertThat(read(shared.lend())).isEqualTo("snapshot 1");

        shared.tableChanged();
        Future<String> later = waiting(shared::lend);
        first.close();

        assertThat(later.get()).isEqualTo("snapshot 2");
    }

    @Test
    void aStuckReaderIsOvertakenWhereThereIsAmpleRoom() {
        bytes = 0;
        try (LentSnapshot stuck = shared.lend()) {
            assertThat(read(shared.lend())).isEqualTo("snapshot 2");
            assertThat(stuck.isAwaited()).isFalse();
        }
    }

    @Test
    void anInterruptedReaderIsServedAndStaysInterrupted() {
        whileTaking = () -> assertThat(Thread.currentThread().isInterrupted()).isFalse();
        Thread.currentThread().interrupt();

        assertThat(read(shared.lend())).isEqualTo("snapshot 1");
        assertThat(Thread.interrupted()).isTrue();
    }
}
