package io.jdbcstat.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.aggregate.Aggregator;
import io.jdbcstat.aggregate.AggregatorControls;
import io.jdbcstat.aggregate.Origin;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionMethods;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.util.List;

/** The real probe and aggregator on a clock of our own, turned by hand on one thread. It calls as the advice does. */
final class TestPipeline {
    static final long MICROS = 1000;
    static final long MILLIS = 1_000_000;

    static final class ManualClock extends Clock {
        long now = 1_000_000_000L;
        long wallOffsetMs = 1_800_000_000_000L - 1000;
        long reads;

        /** Runs once, as if the reader had lost its core to it. */
        Runnable atNextRead;

        @Override
        public long nanoTime() {
            Runnable meanwhile = atNextRead;
            if (meanwhile != null) {
                atNextRead = null;
                meanwhile.run();
            }
            reads++;
            return now;
        }

        @Override
        public long epochMillis() {
            return wallOffsetMs + now / MILLIS;
        }
    }

    private record Nowhere(String host, long pid, String agentVersion, List<DriverStatus> drivers) implements Origin {}

    final ManualClock clock = new ManualClock();
    final Channel channel;
    final RequestRecorder requests;
    final JdbcProbe probe;
    final Aggregator aggregator;
    final AggregatorControls controls;
    final StandIn connection;

    /** While set, time passes without the aggregator running. */
    boolean stalled;

    private final StandIn reusedResult = new StandIn();
    private final FakePool pool = new FakePool();
    private long nextWake;

    TestPipeline(String settings) {
        this(settings, 1);
    }

    TestPipeline(String settings, long seed) {
        this(settings, seed, 1);
    }

    TestPipeline(String settings, long seed, int cores) {
        channel = Channel.create(Settings.of(settings), clock, cores, new Log());
        probe = JdbcProbe.create(channel, seed);
        aggregator = new Aggregator(channel, probe, TestPipeline::isAgents, new Nowhere("host", 1, "test", List.of()));
        requests = RequestRecorder.create(channel, probe.threads(), probe.outbox());
        controls = new AggregatorControls(aggregator);
        aggregator.onStart();
        connection = connect("test");
    }

    /** Here they share a class loader with the tests. */
    private static boolean isAgents(String className) {
        return className.startsWith("io.jdbcstat.") && !className.matches(".*Test(\\$.*)?");
    }

    StandIn connect(String database) {
        return connectTo("jdbc:postgresql://localhost/" + database);
    }

    StandIn connectTo(String url) {
        StandIn opened = new StandIn();
        Call call = probe.beforeConnect();
        probe.afterConnect(call, url, null, opened);
        call.open = false;
        return opened;
    }

    /** Known for a pool by its name. */
    private static final class FakePool {}

    void borrow(StandIn lent, long waitNanos) {
        borrow(lent, waitNanos, null);
    }

    void borrow(StandIn lent, long waitNanos, Throwable failure) {
        Call call = probe.beforeBorrow(pool);
        pass(waitNanos);
        probe.afterBorrow(call, pool, lent, failure);
        call.open = false;
    }

    void release(StandIn lent) {
        probe.beforeRelease(lent, null);
    }

    void request(String name, Runnable work) {
        Call call = requests.begin(requests.endpoint("http", name), false);
        if (!name.endsWith("/*")) {
            requests.rename(requests.endpoint("http", name), Request.ROUTE_RANK);
        }
        work.run();
        requests.end(call);
        call.open = false;
    }

    EndpointStats endpoint(String name) {
        return snapshot().endpoints().stream()
                .filter(endpoint -> endpoint.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Lets time pass, in which the aggregator wakes as its thread would. */
    void pass(long nanos) {
        long end = clock.now + nanos;
        // As a producer would wake it: for a queue that fills, or for stacks or new texts that wait.
        int queued = channel.queues().stripe(0).size();
        if (queued > 1024 || channel.stacks().unread() >= 32 || probe.handles().needsSweep()) {
            nextWake = clock.now;
        }
        while (!stalled && nextWake <= end) {
            clock.now = Math.max(clock.now, nextWake);
            while (aggregator.doWork() > 0) {
                /* until it would sleep */
            }
            controls.storeMinutes();
            nextWake = clock.now + aggregator.sleepNanos();
        }
        clock.now = end;
    }

    StandIn prepare(String sql) {
        return prepare(connection, sql);
    }

    StandIn prepare(StandIn connection, String sql) {
        StandIn statement = new StandIn();
        Call call = probe.beforePrepare(connection, connection);
        probe.afterPrepare(call, connection, connection, sql, statement);
        if (call != null) {
            call.open = false;
        }
        return statement;
    }

    void connectionCall(String method, Object argument) {
        connectionCall(connection, method, argument);
    }

    void connectionCall(StandIn connection, String name, Object argument) {
        int method = ConnectionMethods.named(name);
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
            probe.afterUpdate(call, rows, failure);
            call.frame.open = false;
        }
    }

    void batch(StandIn statement, String... texts) {
        batch(statement, new int[texts.length], texts);
    }

    void batch(StandIn statement, int[] counts, String... texts) {
        for (String sql : texts) {
            probe.afterSetUp(statement, "addBatch", sql);
        }
        Call call = probe.beforeBatch(statement, statement);
        probe.afterBatch(call, counts, null);
        call.frame.open = false;
    }

    /** Runs a query, and leaves its result unread. */
    StandIn open(StandIn statement, long nanos) {
        return open(statement, nanos, new StandIn());
    }

    private StandIn open(StandIn statement, long nanos, StandIn result) {
        Call call = enter(statement, null);
        pass(nanos);
        probe.afterQuery(call, result, null);
        call.frame.open = false;
        return result;
    }

    void next(StandIn rows, long nanos, boolean hasRow) {
        long entry = probe.beforeNext(rows);
        pass(nanos);
        probe.afterNext(rows, entry, hasRow, null);
    }

    void query(StandIn statement, long nanos, int rows) {
        StandIn opened = open(statement, nanos, reusedResult);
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
        return probe.beforeExecute(statement, statement, sql);
    }
}
