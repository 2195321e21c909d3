package io.jdbcstat.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.aggregator.Aggregator;
import io.jdbcstat.aggregator.AggregatorControls;
import io.jdbcstat.aggregator.Origin;
import io.jdbcstat.config.Settings;
import io.jdbcstat.control.Controls;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.Call;
import io.jdbcstat.log.Log;
import io.jdbcstat.probe.JdbcProbe;
import io.jdbcstat.probe.StandIn;
import io.jdbcstat.snapshot.DriverStatus;
import io.jdbcstat.snapshot.Snapshot;
import io.jdbcstat.snapshot.StatementStats;
import java.util.List;

/** The real probe and aggregator on a clock of our own, turned by hand on one thread. It calls as the advice does. */
final class TestPipeline {
    static final long MICROS = 1000;
    static final long MILLIS = 1_000_000;

    static final class ManualTicker extends Ticker {
        long now = 1_000_000_000L;
        long wallOffsetMs = 1_800_000_000_000L - 1000;
        long reads;

        ManualTicker() {
            super(1_000_000_000L);
        }

        @Override
        public long nanoTime() {
            reads++;
            return now;
        }

        @Override
        public long epochMillis() {
            return wallOffsetMs + now / MILLIS;
        }
    }

    private record Nowhere(String host, long pid, String agentVersion, List<DriverStatus> drivers, long otherBytes)
            implements Origin {}

    final ManualTicker clock = new ManualTicker();
    final Shared shared;
    final JdbcProbe probe;
    final Aggregator aggregator;
    final Controls controls;
    final StandIn connection = new StandIn();

    /** While set, time passes without the aggregator running. */
    boolean stalled;

    private final StandIn result = new StandIn();
    private long nextWake;

    TestPipeline(String settings) {
        this(settings, 1);
    }

    TestPipeline(String settings, long seed) {
        shared = Shared.create(Settings.of(settings), clock, 1, name -> false, new Log());
        probe = JdbcProbe.create(shared, seed);
        aggregator = new Aggregator(shared);
        controls = new AggregatorControls(aggregator, new Nowhere("host", 1, "test", List.of(), 0));
        aggregator.onStart();
        Call call = probe.beforeConnect();
        probe.afterConnect(call, "jdbc:postgresql://localhost/test", null, connection);
        call.open = false;
    }

    /** Leaves out stack walks, which would take most of a simulation's time. */
    TestPipeline withoutProbes() {
        for (int i = 0; i < 100_000; i++) {
            shared.budget().spend(MILLIS);
        }
        return this;
    }

    /** Lets time pass, in which the aggregator wakes as its thread would. */
    void pass(long nanos) {
        long end = clock.now + nanos;
        while (!stalled && nextWake <= end) {
            clock.now = Math.max(clock.now, nextWake);
            while (aggregator.doWork() > 0) {
                /* until it would sleep */
            }
            nextWake = clock.now + aggregator.sleepNanos();
        }
        clock.now = end;
    }

    StandIn prepare(String sql) {
        StandIn statement = new StandIn();
        Call call = probe.beforePrepare(connection, connection);
        probe.afterPrepare(call, connection, sql, statement);
        call.open = false;
        return statement;
    }

    void connectionCall(String method, Object argument) {
        Call call = probe.beforeConnectionCall(connection, connection, method);
        probe.afterConnectionCall(call, connection, method, argument, null);
        call.open = false;
    }

    void update(StandIn statement, long nanos, long rows) {
        update(statement, null, nanos, rows, null);
    }

    void update(StandIn statement, String sql, long nanos, long rows, Throwable failure) {
        Call call = enter(statement, sql);
        pass(nanos);
        if (call != null) {
            if (failure == null && probe.obstacleToSkip(call) == 0) {
                probe.afterSkipped(call, null);
            } else {
                probe.afterUpdate(call, rows, failure);
            }
            call.open = false;
        }
    }

    void batch(StandIn statement, String... texts) {
        for (String sql : texts) {
            probe.afterSetUp(statement, "addBatch", sql);
        }
        Call call = probe.beforeBatch(statement, statement);
        probe.afterBatch(call, new int[texts.length], null);
        call.open = false;
    }

    /** Runs a query, and leaves its result unread. */
    StandIn open(StandIn statement, long nanos) {
        Call call = enter(statement, null);
        pass(nanos);
        if (probe.obstacleToSkip(call) == 0) {
            probe.afterSkipped(call, result);
        } else {
            probe.afterQuery(call, result, null);
        }
        call.open = false;
        return result;
    }

    void next(StandIn rows, long nanos, boolean hasRow) {
        long entry = probe.beforeNext(rows);
        pass(nanos);
        probe.afterNext(rows, entry, hasRow, null);
    }

    void query(StandIn statement, long nanos, int rows) {
        StandIn opened = open(statement, nanos);
        for (int row = 0; row <= rows; row++) {
            next(opened, 0, row < rows);
        }
    }

    void set(String name, String value) {
        controls.apply(controls.settings().with(name, value));
    }

    Snapshot snapshot() {
        Snapshot snapshot = controls.snapshot();
        assertThat(snapshot.info().agentErrors()).isZero();
        return snapshot;
    }

    StatementStats row(String query) {
        return snapshot().statements().stream()
                .filter(row -> row.query().equals(query))
                .findFirst()
                .orElseThrow();
    }

    private Call enter(StandIn statement, String sql) {
        Call repeat = sql == null ? probe.beforeRepeat(statement) : null;
        return repeat != null ? repeat : probe.beforeExecute(statement, statement, sql);
    }
}
