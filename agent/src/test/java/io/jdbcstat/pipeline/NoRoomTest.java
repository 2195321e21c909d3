package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Pool;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.WindowEndpoint;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** What stays true when the queue, the tallies, the table of threads or a minute is full. */
class NoRoomTest {
    private static final String HOT = "select hot";
    private static final int MORE_THAN_A_QUEUE_HOLDS = 110_000;

    private final TestPipeline pipeline = new TestPipeline("");
    private final StandIn hot = pipeline.prepare(HOT);

    private void runHot(int calls, long nanos) {
        for (int i = 0; i < calls; i++) {
            pipeline.update(hot, nanos, 1);
        }
    }

    private void fillTallies() {
        for (int i = 0; i < 20_000; i++) {
            pipeline.channel.tallies().of(Event.BORROW, new Pool("pool-" + i), null);
        }
        assertThat(pipeline.channel.tallies().of(Event.BORROW, new Pool("one more"), null))
                .isNull();
    }

    private void fillQueue() {
        pipeline.stalled = true;
        runHot(MORE_THAN_A_QUEUE_HOLDS, 30 * MICROS);
    }

    @Test
    void withoutATallyEachExecutionIsSentAndStandsForItself() {
        fillTallies();
        runHot(100_000, 2 * MICROS);

        StatementStats row = pipeline.row(HOT);
        assertThat(row.calls()).isEqualTo(100_000);
        assertThat(row.samples()).isEqualTo(100_000);
        assertThat(row.execHistogram().totalCount()).isEqualTo(100_000);
        assertThat(row.exact()).isTrue();
    }

    @Test
    void withoutATallyEachCommitIsSentAndStandsForItself() {
        fillTallies();
        pipeline.set("sample_rate", "0.1");
        for (int i = 0; i < 5000; i++) {
            pipeline.connectionCall("commit", null);
            pipeline.pass(MILLIS);
        }

        var commits = pipeline.snapshot().transactions().get(0).commits();
        assertThat(commits.timing().count()).isEqualTo(5000);
        assertThat(commits.histogram().totalCount()).isEqualTo(5000);
    }

    @Test
    void endpointWhoseSkippedExecutionsFindNoTallyIsAnEstimate() {
        fillTallies();
        pipeline.set("sample_rate", "0.000001");
        for (int i = 0; i < 10; i++) {
            pipeline.request("GET /a", () -> runHot(3, MICROS));
        }

        assertThat(pipeline.endpoint("GET /a").statements()).isLessThan(30);
        assertThat(pipeline.endpoint("GET /a").exact()).isFalse();
    }

    @Test
    void idleTimeThatFindsNeitherQueueNorTallyIsMarkedAsMissed() {
        pipeline.update(pipeline.prepare("select cold"), MICROS, 1);
        fillQueue();
        pipeline.connectionCall("setAutoCommit", false);
        runHot(1, MICROS);
        fillTallies();
        pipeline.pass(50 * MILLIS);
        runHot(1, MICROS);

        assertThat(pipeline.row(HOT).calls()).isEqualTo(MORE_THAN_A_QUEUE_HOLDS + 2);
        assertThat(pipeline.row("select cold").exact()).isFalse();
    }

    @Test
    void executionsOfATestWaitBehindAFullQueue() {
        pipeline.stalled = true;
        Call test = pipeline.requests.begin(pipeline.requests.endpoint(Endpoint.TEST, "ATest#all"), false);
        runHot(MORE_THAN_A_QUEUE_HOLDS, MICROS);
        pipeline.requests.end(test);

        assertThat(pipeline.row(HOT).samples()).isEqualTo(MORE_THAN_A_QUEUE_HOLDS);
        assertThat(pipeline.endpoint("ATest#all").exact()).isTrue();
    }

    @Test
    void failedBorrowThatFindsTheQueueFullIsAnErrorOfItsEndpoint() {
        pipeline.borrow(pipeline.connection, MICROS);
        fillQueue();
        pipeline.request("GET /a", () -> pipeline.borrow(null, MILLIS, new SQLException("refused")));

        assertThat(pipeline.snapshot().pools().get(0).failures()).isEqualTo(1);
        assertThat(pipeline.endpoint("GET /a").totals().get(Figure.ERRORS)).isEqualTo(1);
    }

    @Test
    void gapThatFindsTheQueueFullGivesNoRowToAnIgnoredStatement() {
        pipeline.set("ignore", "hidden");
        fillQueue();
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.update(pipeline.prepare("select hidden"), MICROS, 1);
        pipeline.pass(7 * MILLIS);
        pipeline.update(pipeline.prepare("select shown"), MICROS, 1);
        pipeline.pass(5 * MILLIS);
        pipeline.connectionCall("commit", null);

        assertThat(pipeline.snapshot().statements())
                .extracting(StatementStats::query)
                .containsOnly(HOT, "select shown");
        assertThat(pipeline.row("select shown").totals().get(Figure.IDLE_TIME)).isCloseTo(5, within(1e-6));
        assertThat(pipeline.endpoint(EndpointStats.NONE).totals().get(Figure.IDLE_TIME))
                .isCloseTo(12, within(1e-6));
    }

    @Test
    void threadThatLosesItsPlaceInTheMiddleOfAResultLosesNoRow() throws Exception {
        occupyPlaces(4700);

        onNewThread(() -> {
            pipeline.aggregator.onStart();
            StandIn rows = pipeline.open(hot, MICROS);
            pipeline.next(rows, 0, true);
            pipeline.controls.catchUp();
            pipeline.probe.threads().sweep();
            assertThat(pipeline.probe.threads().existing()).isNull();
            for (int row = 1; row <= 10; row++) {
                pipeline.next(rows, 0, row < 10);
            }
            assertThat(pipeline.row(HOT).rows()).isEqualTo(10);
        });
    }

    @Test
    void callWhoseThreadLosesItsPlaceAsItStartsCountsOnceBehindAFullQueue() throws Exception {
        occupyPlaces(4700);
        fillQueue();

        onNewThread(() -> {
            loseThePlaceAtNextClockRead();
            Call call = pipeline.probe.beforeExecute(hot, hot, null);
            assertThat(pipeline.probe.beforeExecute(hot, hot, null))
                    .as("an overload inside it")
                    .isNull();
            pipeline.probe.afterUpdate(call, 1, null);
            call.frame.open = false;
        });

        assertEachHotCallIsCounted(MORE_THAN_A_QUEUE_HOLDS + 1);
    }

    @Test
    void requestWhoseThreadLosesItsPlaceAsItStartsKeepsItsStatements() throws Exception {
        occupyPlaces(4700);

        onNewThread(() -> {
            loseThePlaceAtNextClockRead();
            pipeline.stalled = true;
            Call request = pipeline.requests.begin(pipeline.requests.endpoint("http", "GET /a"), false);
            assertThat(request).isNotNull();
            runHot(3, MICROS);
            pipeline.requests.end(request);
        });

        assertThat(pipeline.endpoint("GET /a").statements()).isEqualTo(3);
        assertThat(pipeline.endpoint("GET /a").exact()).isTrue();
    }

    @Test
    void threadThatFindsNeitherPlaceNorQueueCountsInATally() throws Exception {
        occupyPlaces(41_000);
        fillQueue();

        onNewThread(() -> {
            pipeline.query(hot, MICROS, 1);
            assertThat(pipeline.probe.threads().existing()).isNull();
        });

        assertEachHotCallIsCounted(MORE_THAN_A_QUEUE_HOLDS + 1);
    }

    private void assertEachHotCallIsCounted(int calls) {
        StatementStats row = pipeline.row(HOT);
        assertThat(row.calls()).isEqualTo(calls);
        assertThat(row.rows()).isEqualTo(calls);
        assertThat(row.callsError()).isZero();
        assertThat(pipeline.snapshot().info().dropped()).isZero();
    }

    /** A thread that is inside a driver keeps its place. */
    private void occupyPlaces(int threads) throws Exception {
        for (int i = 0; i < threads; i++) {
            onNewThread(() -> pipeline.probe.beforeDriverCall());
        }
    }

    private void loseThePlaceAtNextClockRead() {
        pipeline.probe.threads().current();
        pipeline.clock.atNextRead = () -> {
            pipeline.probe.threads().sweep();
            assertThat(pipeline.probe.threads().existing()).isNull();
        };
    }

    private static void onNewThread(Runnable work) throws Exception {
        FutureTask<Void> task = new FutureTask<>(work, null);
        new Thread(task).start();
        task.get();
    }

    @Test
    void snapshotListsEveryEndpointThatACrowdedMinuteNames() {
        for (int i = 0; i < 600; i++) {
            pipeline.request("GET /" + i, () -> runHot(1, MILLIS));
        }
        pipeline.pass(61_000 * MILLIS);

        Snapshot snapshot = pipeline.snapshot();
        assertThat(snapshot.windows().get(0).endpoints())
                .extracting(WindowEndpoint::name)
                .contains(EndpointStats.OTHER)
                .isSubsetOf(
                        snapshot.endpoints().stream().map(EndpointStats::name).toList());
    }
}
