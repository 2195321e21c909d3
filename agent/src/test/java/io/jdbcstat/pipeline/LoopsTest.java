package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops inside requests. */
class LoopsTest {
    private final TestPipeline pipeline = new TestPipeline("sample_rate=auto");
    private final StandIn owners = pipeline.prepare("select id from owner");
    private final StandIn pets = pipeline.prepare("select id from pet where owner_id = ?");
    private final StandIn visits = pipeline.prepare("select id from visit where pet_id = ?");
    private final StandIn insert = pipeline.prepare("insert into note values (?)");

    private List<Finding> findingsOf(Runnable request) {
        pipeline.request("GET /", request);
        return pipeline.snapshot().findings();
    }

    private static void repeat(int times, Runnable work) {
        for (int i = 0; i < times; i++) {
            work.run();
        }
    }

    @Test
    void nestedLoopsAreOneFindingWhoseParentIsTheMiddleOne() {
        List<Finding> findings = findingsOf(() -> {
            pipeline.query(owners, MICROS, 12);
            repeat(12, () -> {
                pipeline.query(pets, MICROS, 3);
                repeat(3, () -> pipeline.query(visits, MICROS, 7));
            });
        });

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.query()).contains("visit");
            assertThat(finding.message())
                    .isEqualTo("Ran 36 times in one request, after a select that returned 36 rows."
                            + " The same code sent another statement 12 times.");
            assertThat(finding.precedingQueryId())
                    .isEqualTo(pipeline.row("select id from pet where owner_id = ?")
                            .key()
                            .queryId());
        });
    }

    @Test
    void twoLoopsAreTwoFindingsAndNineRunsAreNone() {
        List<Finding> findings = findingsOf(() -> {
            pipeline.query(visits, MICROS, 0);
            repeat(10, () -> pipeline.query(pets, MICROS, 500));
            repeat(10, () -> pipeline.query(visits, MICROS, 0));
            repeat(9, () -> pipeline.query(owners, MICROS, 1));
        });

        assertThat(findings)
                .extracting(finding -> finding.evidence().get("max_repeats"))
                .containsOnly(10.0, 11.0);
    }

    @Test
    void aLoopOverManyStatementsThatAlsoWritesIsOneFinding() {
        List<StandIn> selects = IntStream.range(0, 40)
                .mapToObj(table -> pipeline.prepare("select a from t" + table + " where id = ?"))
                .toList();
        List<Finding> findings = findingsOf(() -> repeat(25, () -> {
            pipeline.update(insert, MICROS, 1);
            selects.forEach(select -> pipeline.query(select, MICROS, 1));
        }));

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.query()).contains("t0 ");
            assertThat(finding.message()).endsWith("40 other statements 1000 times.");
        });
    }

    @Test
    void aStatementOfTwoLinesShowsBoth() {
        pipeline.request("GET /", () -> {
            pipeline.query(owners, MICROS, 1);
            pipeline.query(owners, MICROS, 1);
        });
        Snapshot snapshot = pipeline.snapshot();

        assertThat(snapshot.endpoints().get(0).byStatement().get(0).callSites()).hasSize(2);
        assertThat(SampleSnapshots.toJson(snapshot)).contains("other_call_sites");
    }

    @Test
    void insertsOfManyRowsAreBulkWork() {
        assertThat(findingsOf(() -> repeat(30, () -> pipeline.update(insert, MICROS, 100))))
                .isEmpty();
    }

    @Test
    void oneLineWhoseTextDiffersBetweenRequestsIsOneFinding() {
        for (StandIn select : List.of(pets, visits, visits)) {
            pipeline.request("GET /", () -> repeat(10, () -> pipeline.query(select, MICROS, 1)));
        }

        assertThat(pipeline.snapshot().findings()).singleElement().satisfies(finding -> {
            assertThat(finding.occurrences()).isEqualTo(3);
            assertThat(finding.message()).endsWith("another statement of this line.");
        });
    }

    @Test
    void noTestAndNoLoopOfATestGivesWayEvenWhileTheAggregatorIsStalled() {
        pipeline.stalled = true;
        for (int test = 0; test < 9000; test++) {
            var call = pipeline.requests.begin(pipeline.requests.endpoint("test", "T#t" + test), false);
            repeat(10, () -> pipeline.query(pets, MICROS, 1));
            pipeline.requests.end(call);
        }
        pipeline.stalled = false;

        assertThat(pipeline.snapshot().findings()).hasSize(9000);
        assertThat(pipeline.snapshot().endpoints()).hasSize(9000);
    }
}
