package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.event.Request;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import org.junit.jupiter.api.Test;

/** What stays true when most executions are skipped. */
class NumericRateTest {
    private final TestPipeline pipeline = new TestPipeline("sample_rate=0.01", 3);
    private final StandIn lines = pipeline.prepare("select sku from lines where id = ?");

    private void run(int times) {
        for (int i = 0; i < times; i++) {
            pipeline.query(lines, 50 * MICROS, 1);
        }
    }

    @Test
    void firstRequestOfAnEndpointShowsItsLoopOverABusyStatement() {
        pipeline.set("sample_rate", "1");
        run(300);
        pipeline.pass(2000 * MILLIS);
        pipeline.set("sample_rate", "0.01");

        pipeline.request("GET /new", () -> run(20));

        assertThat(pipeline.snapshot().findings()).extracting(Finding::endpoint).contains("GET /new");
        assertThat(pipeline.endpoint("GET /new").exact()).isTrue();
    }

    @Test
    void commitBeforeTheRouteIsKnownCountsUnderTheRoute() {
        pipeline.connectionCall("setAutoCommit", false);
        for (int request = 0; request < 1000; request++) {
            pipeline.request("GET /*", () -> {
                run(1);
                pipeline.connectionCall("commit", null);
                pipeline.requests.rename(pipeline.requests.endpoint("http", "GET /late"), Request.ROUTE_RANK);
            });
            pipeline.pass(5 * MILLIS);
        }

        assertThat(pipeline.snapshot().endpoints())
                .extracting(EndpointStats::name, EndpointStats::requests, EndpointStats::transactions)
                .containsExactly(tuple("GET /late", 1000L, 1000L));
    }

    @Test
    void commitSentAsSqlKeepsItsTime() {
        StandIn commit = pipeline.prepare("commit");
        pipeline.connectionCall("setAutoCommit", false);
        for (int i = 0; i < 100; i++) {
            run(1);
            pipeline.update(commit, 2 * MILLIS, 0);
        }

        assertThat(pipeline.endpoint(EndpointStats.NONE).totalCommitTime()).isEqualTo(200);
    }

    @Test
    void whatRanOutsideRequestsIsAnEstimateEvenWithoutASample() {
        pipeline.borrow(pipeline.connection, MICROS);
        run(10);

        assertThat(pipeline.endpoint(EndpointStats.NONE).statements()).isZero();
        assertThat(pipeline.endpoint(EndpointStats.NONE).exact()).isFalse();
    }
}
