package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is an N+1, and what only looks like one. */
class LoopsTest {
    private final TestPipeline pipeline = new TestPipeline("");
    private final StandIn orders = pipeline.prepare("select id from orders");
    private final StandIn count = pipeline.prepare("select count(*) from orders");
    private final StandIn lines = pipeline.prepare("select sku from lines where id = ?");

    private void repeat(StandIn statement, int times, int rows) {
        for (int i = 0; i < times; i++) {
            pipeline.query(statement, MILLIS, rows);
        }
    }

    private long idOf(String query) {
        return pipeline.row(query).key().queryId();
    }

    @Test
    void aSelectWithTooFewRowsIsNotCalledTheCause() {
        pipeline.connectionCall("setAutoCommit", false);
        repeat(count, 1, 1);
        repeat(lines, 40, 1);
        pipeline.connectionCall("commit", null);

        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::message)
                .containsExactly(
                        "Ran 40 times in one unit of work, after a select that returned 1 row and so may not be the cause.");
    }

    @Test
    void parentIsTheSelectWhoseRowsMatchAndEachRequestIsOneOccurrence() {
        for (int request = 0; request < 3; request++) {
            pipeline.request("GET /a", () -> {
                repeat(orders, 1, 100);
                repeat(count, 1, 1);
                repeat(lines, 100, 8);
            });
        }

        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::endpoint, Finding::precedingQueryId, Finding::occurrences, Finding::totalTime)
                .containsExactly(tuple("GET /a", idOf("select id from orders"), 3L, 300.0));
    }

    @Test
    void loopInARequestNeedsNoParentAndGetsNoWrongOne() {
        pipeline.request("POST /a", () -> {
            repeat(count, 1, 1);
            pipeline.update(pipeline.prepare("insert into t values (?)"), MILLIS, 50);
            repeat(lines, 50, 1);
        });

        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::kind, Finding::precedingQueryId)
                .containsExactly(tuple("n_plus_one", null));
    }

    @ParameterizedTest(name = "parent of {0} rows")
    @CsvSource({"40, 1", "1, 0", "5000, 0"})
    void acrossTransactionsOutsideARequestTheRowsMustMatch(int parentRows, int findings) {
        pipeline.connectionCall("setAutoCommit", false);
        repeat(orders, 1, parentRows);
        for (int i = 0; i < 40; i++) {
            pipeline.connectionCall("commit", null);
            repeat(lines, 1, 1);
        }

        assertThat(pipeline.snapshot().findings()).hasSize(findings);
    }

    @Test
    void parentMayStillBeReadOnAnotherConnection() {
        StandIn child = pipeline.prepare(pipeline.connect("test"), "select sku from child");
        StandIn parents = pipeline.open(orders, MILLIS);
        for (int i = 0; i < 40; i++) {
            pipeline.next(parents, 0, true);
            repeat(child, 1, 1);
        }

        assertThat(pipeline.row("select id from orders").rows()).isEqualTo(40);
        assertThat(pipeline.snapshot().findings())
                .singleElement()
                .satisfies(found -> assertThat(found.message()).contains("40 times", "40 rows"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "select sku from lines where id in (?, ?, ?) | 50",
                "select sku from lines where id = any(?) | 0",
                "select nextval('line_seq') | 1",
                "select next value for line_seq | 1",
                "select id from lines where id > ? order by id limit ? | 3",
                "select id from lines where id between ? and ? | 50"
            })
    void bulkWorkIsNoLoop(String sql, int rows) {
        pipeline.request("GET /a", () -> {
            repeat(orders, 1, 600);
            repeat(pipeline.prepare(sql), 12, rows);
        });

        assertThat(pipeline.snapshot().findings()).isEmpty();
    }

    @Test
    void loopIsFoundAfterThousandsOfShortLivedThreads() throws InterruptedException {
        for (int i = 0; i <= 1500; i++) {
            boolean last = i == 1500;
            Thread thread = new Thread(() -> {
                repeat(orders, 1, 40);
                repeat(lines, last ? 40 : 0, 1);
            });
            thread.start();
            thread.join();
        }

        assertThat(pipeline.snapshot().findings()).extracting(Finding::kind).containsExactly("n_plus_one");
    }

    @Test
    void findingsRankByTimeButOneOffsAndOldOnesSink() {
        Runnable loop = () -> repeat(lines, 20, 1);
        pipeline.request("old", () -> repeat(lines, 5000, 1));
        pipeline.request("old", loop);
        pipeline.pass(3_600_000 * MILLIS);
        pipeline.request("once", () -> repeat(lines, 500, 1));
        for (int i = 0; i < 5; i++) {
            pipeline.request(i < 2 ? "cheap" : "costly", loop);
        }

        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::endpoint)
                .hasSize(4)
                .startsWith("costly", "cheap");
    }
}
