package io.jdbcstat.cli.gate;

import static io.jdbcstat.cli.gate.Jvm.AUTHOR;
import static io.jdbcstat.cli.gate.Jvm.BOOK;
import static io.jdbcstat.cli.gate.Jvm.baseline;
import static io.jdbcstat.cli.gate.Jvm.jvm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.Snapshots;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestRunTest {
    @Test
    void theBaselineIsTheSameHoweverTestsAreOrderedAndSharedAmongJvmsAndDatabases() {
        Random random = new Random(1);
        List<Consumer<Jvm>> requests = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            String kind = i % 3 == 0 ? "http" : "test";
            String name = kind + random.nextInt(8);
            String text = "select a from t" + random.nextInt(5);
            int calls = 1 + random.nextInt(30);
            requests.add(jvm -> jvm.in(kind, name).sends(calls, text).finding(calls > 20 ? "n_plus_one" : "other"));
        }
        Jvm alone = jvm();
        requests.forEach(request -> request.accept(alone));
        String expected = baseline(alone);

        for (int forks = 1; forks <= 12; forks++) {
            Jvm[] jvms = Stream.generate(() -> jvm().sends(1 + random.nextInt(9), "create table t (a int)"))
                    .limit(forks)
                    .toArray(Jvm[]::new);
            Collections.shuffle(requests, random);
            for (Consumer<Jvm> request : requests) {
                request.accept(jvms[random.nextInt(forks)].on("h2:mem:" + random.nextInt(4)));
            }
            assertThat(baseline(jvms)).isEqualTo(expected);
        }
        assertThat(expected).contains("finding n_plus_one").doesNotContain("mem", "create", "other");
    }

    @Test
    void aTestAddsUpItsInvocationsAndAnEndpointKeepsItsWorstRequest() {
        Jvm first = jvm().test("T#a").sends(2, BOOK).test("T#a").sends(3, BOOK);
        Jvm second = jvm().test("T#a").sends(4, BOOK);
        first.in("http", "GET /").sends(2, BOOK).in("http", "GET /").sends(3, BOOK);
        second.in("http", "GET /").sends(1, BOOK);

        assertThat(baseline(first, second)).containsPattern("test T#a\n +9 ").containsPattern("GET /\n +3 ");
        assertThat(Jvm.run(first, second).remarks()).singleElement().asString().contains("1 test", "earlier run");
    }

    @Test
    void dialectsAndCutTextsStayApart() {
        String cut = "select a, b ... [cut]";
        Jvm jvm = jvm().test("T#a").sends(1, BOOK).on("postgresql://h:1/d").sends(2, BOOK);
        jvm.sends(3, cut, new StatementKey(7, "h2:a", null, true))
                .sends(4, cut, new StatementKey(8, "h2:a", null, true));

        assertThat(baseline(jvm))
                .contains("1  h2:", "2  postgresql:", "3  h2:0000000000000007", "4  h2:0000000000000008");
    }

    @Test
    void withoutEndpointsTheWholeRunIsCountedAndNoFinding() {
        Jvm outside = jvm().sends(30, BOOK).finding("n_plus_one");
        TestRun released = new TestRun();
        released.add("a", jvm().sends(10, BOOK).snapshot().withEndpoints(List.of()));
        released.add("b", jvm().sends(20, BOOK).snapshot().withEndpoints(List.of()));

        assertThat(Jvm.text(released.counts()))
                .isEqualTo(baseline(outside))
                .containsPattern("\nrun\n +30 ")
                .doesNotContain("finding");
    }

    @Test
    void aForkWithoutTestsChangesNothing() {
        Jvm tests = jvm().test("T#a").sends(1, BOOK);

        assertThat(baseline(tests, jvm(), jvm().sends(5, AUTHOR))).isEqualTo(baseline(tests));
    }

    @Test
    void countsThatAreNotWholeAreRefused() {
        Snapshot good = jvm().test("T#a").sends(1, BOOK).snapshot();
        Snapshot overflowed =
                jvm().test("T#a").sends(1, "<other>", StatementKey.OTHER).snapshot();

        assertRefused("the run is empty", jvm().snapshot());
        assertRefused("the run is empty", jvm().test("T#a").snapshot());
        assertRefused("dropped is 8", good.withInfo(SampleSnapshots.shop().info()));
        assertRefused(
                "calls_error",
                SampleSnapshots.of(SampleSnapshots.row(BOOK).sampled(99).build()));
        EndpointStats estimated = SampleSnapshots.endpoint("T#a", "test", 1);
        assertRefused("counts of T#a are estimates", good.withEndpoints(List.of(withVariance(estimated))));
        assertRefused("statements went into <other>; give the tests' JVM more heap", overflowed);
        assertRefused(
                "endpoints went into <other>; give the tests' JVM more heap",
                jvm().in(EndpointStats.OTHER_KIND, EndpointStats.OTHER)
                        .sends(1, BOOK)
                        .snapshot());
        assertRefused("T#a sends more distinct statements", overflowed.withStatements(good.statements()));
        assertRefused("without --filter", good.withStatements(List.of()));
        assertRefused("newer", good.withInfo(Snapshots.info("a", SampleSnapshots.START, 1, 0, Normaliser.VERSION + 1)));
        assertRefused("one snapshot of each JVM", good, good);
    }

    private static EndpointStats withVariance(EndpointStats endpoint) {
        return new EndpointStats(
                endpoint.name(),
                endpoint.kind(),
                false,
                endpoint.totals().with(Figure.CALLS_VARIANCE, 1),
                0,
                endpoint.requestTime(),
                List.of(),
                List.of(),
                endpoint.statsSince());
    }

    private static void assertRefused(String message, Snapshot... snapshots) {
        assertThatThrownBy(() -> {
                    TestRun run = new TestRun();
                    List.of(snapshots).forEach(snapshot -> run.add("sql.json", snapshot));
                    run.counts();
                })
                .isInstanceOf(GateException.class)
                .hasMessageContaining(message);
    }
}
