package io.jdbcstat.publish.prometheus;

import static io.jdbcstat.publish.prometheus.FakeTable.key;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricsTest {
    private static final String CALLS = "db_client_operation_duration_seconds_count";
    private static final Pattern QUERY_ID = Pattern.compile("queryid=\"0*(\\w+)\"");

    private final FakeTable table = new FakeTable();
    private Metrics metrics = new Metrics(2);

    @Test
    void theHeaviestGetSeriesAndTheRestShareOne() throws IOException {
        table.run(key(2), 1000, 0.001);
        table.run(key(3), 10, 50);
        table.run(key(4), 20, 50);
        table.run(key(5), 7, 1);

        assertThat(calls()).containsOnly(entry("3", 10.0), entry("4", 20.0), entry("other", 1007.0));
    }

    @Test
    void usersShareASeriesAndNestedStatementsDoNot() throws IOException {
        table.run(key(2), 10, 1);
        table.run(new StatementKey(2, SampleSnapshots.DB, "admin", true), 5, 1);
        table.run(new StatementKey(2, SampleSnapshots.DB, "admin", false), 3, 1);

        String labels = "jdbcstat_statement_rows_total{db=\"" + SampleSnapshots.DB + "\",queryid=\"0000000000000002\"";
        assertThat(scrape(table.snapshot()))
                .contains(entry(labels + "}", 15.0), entry(labels + ",toplevel=\"false\"}", 3.0));
    }

    @Test
    void aResetThatWasNotAnnouncedLowersNothing() throws IOException {
        table.run(key(2), 100, 1);
        table.run(key(3), 100, 1);
        calls();
        table.reset();
        table.run(key(2), 130, 1);
        assertThat(calls()).contains(entry("2", 230.0), entry("3", 100.0));

        table.resetStatement(2);
        table.run(key(2), 140, 1);
        assertThat(calls()).containsOnly(entry("2", 370.0), entry("3", 100.0), entry("other", 0.0));
    }

    @Test
    void anEvictedRowIsNotCountedTwice() throws IOException {
        table.run(key(2), 100, 1);
        calls();
        table.run(key(2), 5, 1);
        table.evict(2);
        table.run(key(2), 7, 1);

        assertThat(calls()).containsOnly(entry("2", 107.0), entry("other", 5.0));
    }

    @Test
    void restoredStatisticsAreNoTraffic() throws IOException {
        Snapshot saved = SampleSnapshots.shop();
        metrics.afterRestore(saved);

        assertThat(counters(scrape(saved)).values()).containsOnly(0.0);
    }

    @Test
    void aNewlyHeavyStatementEntersAtZero() throws IOException {
        table.run(key(2), 100, 10);
        table.run(key(3), 100, 1);
        calls();
        table.run(key(4), 1000, 1);
        assertThat(calls()).doesNotContainKey("4");

        table.run(key(3), 1, 1);
        table.run(key(4), 1000, 1);
        assertThat(calls()).containsOnly(entry("2", 100.0), entry("4", 0.0), entry("other", 2001.0));

        table.run(key(4), 50, 1);
        assertThat(calls()).containsEntry("4", 50.0);
    }

    @Test
    void aGiantOfThePastMakesWay() throws IOException {
        table.run(key(2), 1e6, 1);
        table.run(key(3), 1e6, 1);
        for (int minute = 0; minute < 60; minute++) {
            table.pass(60);
            table.run(key(4), 1000, 1);
            calls();
        }
        assertThat(calls()).containsKey("4");
    }

    @Test
    void nearEqualsAndOneOffTextsLeaveTheSetAlone() throws IOException {
        Random random = new Random(1);
        table.run(key(2), 100, 1);
        table.run(key(3), 100, 1);
        for (int scrape = 0; scrape < 50; scrape++) {
            assertThat(calls()).containsOnlyKeys("2", "3", "other");
            for (long id = 2; id < 6; id++) {
                table.run(key(id), 80 + random.nextInt(40), 1);
            }
            table.run(key(100 + scrape), 1, 60_000);
        }
    }

    /** Prometheus' view: the growth of every series, added up, is what ran, whatever happens to the table. */
    @Test
    void increasesAddUpToTheTruth() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            FakeTable churned = new FakeTable();
            metrics = new Metrics(4);
            Map<String, Double> before = Map.of();
            double truth = 0;
            double increases = 0;
            for (int step = 0; step < 1000; step++) {
                int draw = random.nextInt(100);
                if (draw < 92) {
                    truth += churn(churned, random, step);
                    continue;
                }
                Map<String, Double> now = counters(scrape(churned.snapshot()));
                for (var series : now.entrySet()) {
                    double increase = series.getValue() - before.getOrDefault(series.getKey(), 0.0);
                    assertThat(increase).as("%s, seed %d", series, seed).isNotNegative();
                    increases += series.getKey().startsWith(CALLS) ? increase : 0;
                }
                assertThat(increases).as("seed %d", seed).isEqualTo(truth);
                assertThat(now.get("jdbcstat_calls_total")).isCloseTo(truth, within(1e-6));
                assertThat(now.keySet())
                        .filteredOn(name -> name.startsWith(CALLS))
                        .hasSizeLessThanOrEqualTo(5);
                before = now;
            }
            assertThat(before.get("jdbcstat_series_replaced_total")).isPositive();
        }
    }

    private int churn(FakeTable churned, Random random, int step) {
        long id = 2L + step / 100 + random.nextInt(8);
        int draw = random.nextInt(100);
        if (draw < 80) {
            int calls = 1 + random.nextInt(50);
            churned.run(key(id), calls, Math.exp(6 * random.nextDouble() - 3));
            return calls;
        } else if (draw < 94) {
            churned.evict(id);
        } else if (draw < 98) {
            metrics.count(churned.snapshot());
            churned.resetStatement(id);
            metrics.afterResetStatement(id);
        } else if (draw < 99) {
            metrics.count(churned.snapshot());
            churned.reset();
            metrics.afterReset();
        } else {
            FakeTable earlier = new FakeTable();
            earlier.run(key(id), 5000, 1);
            earlier.run(key(99), 700, 1);
            earlier.evict(99);
            if (metrics.wantsCountBefore(earlier.snapshot(), 5000)) {
                metrics.count(churned.snapshot());
            }
            churned.restore(earlier.snapshot());
            metrics.afterRestore(earlier.snapshot());
        }
        return 0;
    }

    @Test
    void aLongJobHasABoundAboveIt() throws IOException {
        table.run(key(2), 1, 14_000);
        table.run(key(2), 1, 3 * 3_600_000);

        assertThat(scrape(table.snapshot()).entrySet().stream()
                        .filter(series ->
                                series.getKey().matches("db_client_operation.*0002.*le=\"(10|15|3600|14400)\\.0.*"))
                        .map(Map.Entry::getValue))
                .containsExactlyInAnyOrder(0.0, 1.0, 1.0, 2.0);
    }

    @Test
    void aRestoredRowThatIsEvictedAndRunsAgainCountsOnlyItsNewCalls() throws IOException {
        FakeTable earlier = new FakeTable();
        earlier.run(key(2), 5000, 1);
        table.pass(60);
        table.restore(earlier.snapshot());
        metrics.afterRestore(earlier.snapshot());
        table.evict(2);
        table.run(key(2), 7, 1);

        assertThat(calls()).containsOnly(entry("2", 7.0), entry("other", 0.0));
    }

    @Test
    void durationsAreSecondsInCumulativeBuckets() throws IOException {
        for (double ms : new double[] {0.02, 0.3, 0.3, 7, 20_000}) {
            table.run(key(2), 1, ms);
        }
        Map<String, Double> series = scrape(table.snapshot());

        String labels = "{db=\"postgresql://db.example:5432/shop\",db_namespace=\"shop\",db_system_name=\"postgresql\","
                + "queryid=\"0000000000000002\",server_address=\"db.example\",server_port=\"5432\"";
        Map.of("5.0E-5", 1.0, "2.5E-4", 1.0, "5.0E-4", 3.0, "0.005", 3.0, "0.01", 4.0, "10.0", 4.0, "+Inf", 5.0)
                .forEach((bound, count) -> assertThat(series)
                        .containsEntry(
                                "db_client_operation_duration_seconds_bucket" + labels + ",le=\"" + bound + "\"}",
                                count));
        assertThat(series.get("db_client_operation_duration_seconds_sum" + labels + "}"))
                .isCloseTo(20.00762, within(1e-9));
    }

    @Test
    void everySectionOfTheSnapshotIsExported() throws IOException {
        metrics = new Metrics(10);
        Snapshot shop = SampleSnapshots.shop();
        scrape(shop);
        String sampled = "{db=\"" + SampleSnapshots.DB + "\",queryid=\""
                + shop.statements().get(2).key().hexId() + "\"}";
        String pool = "{db_client_connection_pool_name=\"shop\"}";
        String db = "{db=\"" + SampleSnapshots.DB + "\"}";

        assertThat(scrape(shop))
                .contains(
                        entry("jdbcstat_statement_samples_total" + sampled, 90_000.0),
                        entry(
                                "jdbcstat_statement_calls_variance_total" + sampled,
                                shop.statements().get(2).callsVariance()),
                        entry("jdbcstat_errors_total{db_response_status_code=\"40001\"}", 7.0),
                        entry("db_client_connection_timeouts_total" + pool, 2.0),
                        entry("db_client_connection_use_time_seconds_count" + pool, 2397.0),
                        entry("db_client_connection_pending_requests" + pool, 1.0),
                        entry("jdbcstat_borrowed_connections" + pool, 2.0),
                        entry(
                                "jdbcstat_borrow_site_connections{borrow_site=\""
                                        + shop.pools()
                                                .get(0)
                                                .borrowSites()
                                                .get(0)
                                                .frame() + "\"," + pool.substring(1),
                                2.0),
                        entry(
                                "jdbcstat_exec_seconds_total",
                                shop.statements().stream()
                                                .mapToDouble(StatementStats::totalExecTime)
                                                .sum()
                                        / 1000),
                        entry("jdbcstat_transaction_duration_seconds_sum" + db, 54.0),
                        entry("jdbcstat_rollback_duration_seconds_count" + db, 7.0),
                        entry("jdbcstat_activity{state=\"idle\"}", 0.0),
                        entry("jdbcstat_activity_oldest_seconds{state=\"idle in transaction\"}", 8.2),
                        entry("jdbcstat_findings{kind=\"n_plus_one\"}", 1.0),
                        entry("jdbcstat_dropped_calls_total", 8.0),
                        entry("jdbcstat_evictions_total", 12.0));
    }

    @Test
    void usersTextStaysInsideItsLabel() throws IOException {
        String text = text(SampleSnapshots.hostile());

        assertThat(text.replace("\n", "")).doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}]");
        assertThat(text).contains("\\\"q\\\", \\\\ ");
        assertThat(text.split("\n", -1))
                .allMatch(line -> line.isEmpty() || line.matches("(?s)(# (HELP|TYPE) )?(db_client|jdbcstat)_.*"));
    }

    @Test
    void namesThatAreSpelledOutAlikeShareASeries() throws IOException {
        StatementStats row = SampleSnapshots.row("select ?").build();
        Snapshot snapshot = SampleSnapshots.of(row)
                .withEndpoints(List.of(
                        SampleSnapshots.endpoint("a\tb", "job", 1, row),
                        SampleSnapshots.endpoint("a\\tb", "job", 1, row)));

        assertThat(scrape(snapshot))
                .containsEntry("jdbcstat_endpoint_statements_total{endpoint_name=\"a\\\\tb\",kind=\"job\"}", 200.0);
    }

    @Test
    void aWideSelectHasASummaryThatNamesItsTable() throws IOException {
        String query = "select " + "o1_0.column_name, ".repeat(100) + "o1_0.id from owners o1_0 where o1_0.id = ?";

        assertThat(text(SampleSnapshots.of(SampleSnapshots.row(query).build())))
                .containsPattern("db_query_summary=\"select … from owners[^\"]{0,60}\"");
    }

    @Test
    void endpointsPastTheTopShareASeries() throws IOException {
        String checkout = "{endpoint_name=\"POST /checkout\",kind=\"http\"}";

        assertThat(scrape(SampleSnapshots.shop()))
                .contains(
                        entry("jdbcstat_endpoint_request_duration_seconds_count" + checkout, 1200.0),
                        entry("jdbcstat_endpoint_wait_seconds_total" + checkout, 0.6),
                        entry("jdbcstat_endpoint_errors_total" + checkout, 7.0),
                        entry(
                                "jdbcstat_endpoint_statements_total{endpoint_name=\"GET /orders/{id}\",kind=\"http\"}",
                                48_000.0),
                        entry("jdbcstat_endpoint_statements_total{endpoint_name=\"other\",kind=\"other\"}", 300.0));
    }

    @Test
    void anEndpointsCountersRunOnThroughAnEvictionAndAReset() throws IOException {
        String requests = "jdbcstat_endpoint_request_duration_seconds_count";
        scrape(serving("GET /", 10));

        assertThat(scrape(serving(EndpointStats.OTHER, 13)))
                .contains(
                        entry(requests + "{endpoint_name=\"GET /\",kind=\"http\"}", 10.0),
                        entry(requests + "{endpoint_name=\"other\",kind=\"other\"}", 3.0));
        metrics.afterReset();
        assertThat(scrape(serving("GET /", 4)))
                .containsEntry(requests + "{endpoint_name=\"GET /\",kind=\"http\"}", 14.0);
    }

    @Test
    void requestsThatWereNotTimedAreNotTakenForSlowOnes() throws IOException {
        EndpointStats timed = serving("GET /", 10).endpoints().get(0);
        EndpointStats thinned = new EndpointStats(
                timed.name(),
                timed.kind(),
                false,
                timed.totals().with(Figure.REQUESTS, 25),
                1,
                timed.requestTime(),
                List.of(),
                List.of(),
                timed.statsSince());

        assertThat(scrape(SampleSnapshots.of().withEndpoints(List.of(thinned))))
                .containsEntry(
                        "jdbcstat_endpoint_request_duration_seconds_bucket{endpoint_name=\"GET /\",kind=\"http\",le=\"1.0\"}",
                        25.0);
    }

    private static Snapshot serving(String endpoint, int requests) {
        return SampleSnapshots.of()
                .withEndpoints(List.of(SampleSnapshots.endpoint(
                        endpoint,
                        "http",
                        requests,
                        SampleSnapshots.row("select ?").calls(requests, 1).build())));
    }

    @Test
    void aLongTextIsCut() throws IOException {
        String query = "select " + "表".repeat(5000);
        String line = text(SampleSnapshots.of(SampleSnapshots.row(query).build()))
                .lines()
                .filter(each -> each.contains("表"))
                .findFirst()
                .orElseThrow();

        assertThat(line.substring(line.indexOf("db_query_text=") + 15, line.lastIndexOf("…") + 1)
                        .getBytes(UTF_8))
                .hasSizeBetween(2000, 2048);
    }

    @Test
    void namesPastTheCapShareASeries() {
        NamedTotals totals = new NamedTotals();
        for (int pool = 0; pool < 500; pool++) {
            totals.add("pool-" + pool, SeriesTotals.ofCount(1));
        }
        assertThat(totals.totals()).hasSize(NamedTotals.MAX_NAMES + 1);
        assertThat(totals.totals().get("other").get(Figure.CALLS)).isEqualTo(500 - NamedTotals.MAX_NAMES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sqlserver://db:1433/shop | microsoft.sql_server | db | 1433 | shop
            sqlserver://db\\eu:1500/shop | microsoft.sql_server | db | 1500 | shop
            mysql://[::1]:3306/shop | mysql | [::1] | 3306 | shop
            postgresql://a:1,b:2/shop | postgresql | a | 1 | shop
            mariadb://db | mariadb | db | |
            h2:mem:shop | h2database | | | mem:shop
            clickhouse://db:8123/logs | clickhouse | db | 8123 | logs
            cockroachdb://db:26257/shop | cockroachdb | db | 26257 | shop
            redshift://db:5439/dev | aws.redshift | db | 5439 | dev
            cloudspanner | gcp.spanner | | |
            acme | other_sql | | |
            """)
    void aDatabaseIsSplitIntoTheConventionsLabels(String db, String system, String host, String port, String name) {
        var labels = DatabaseLabels.of(db);

        assertThat(List.of("db_system_name", "server_address", "server_port", "db_namespace"))
                .map(labels::get)
                .containsExactly(system, host, port, name);
    }

    @Test
    void theManualListsEveryMetricAndNoOther() throws IOException {
        List<String> exported = text(SampleSnapshots.shop())
                .lines()
                .filter(line -> line.startsWith("# TYPE "))
                .map(line -> line.split(" ", -1)[2])
                .toList();
        List<String> listed = Pattern.compile("(?m)(?:^\\||\\G,) `((?:db_client|jdbcstat)_\\w+)`")
                .matcher(Files.readString(Path.of("../docs/prometheus.md")))
                .results()
                .map(row -> row.group(1))
                .toList();

        assertThat(listed).containsExactlyInAnyOrderElementsOf(exported);
    }

    private Map<String, Double> calls() throws IOException {
        Map<String, Double> calls = new HashMap<>();
        scrape(table.snapshot()).forEach((series, value) -> {
            var id = QUERY_ID.matcher(series);
            if (series.startsWith(CALLS) && id.find()) {
                calls.put(id.group(1), value);
            }
        });
        return calls;
    }

    private static Map<String, Double> counters(Map<String, Double> series) {
        Map<String, Double> counters = new TreeMap<>(series);
        counters.keySet().removeIf(name -> !name.matches("\\w+_(total|count|sum|bucket)(\\{.*)?"));
        return counters;
    }

    private Map<String, Double> scrape(Snapshot snapshot) throws IOException {
        Map<String, Double> series = new TreeMap<>();
        text(snapshot).lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            int space = line.lastIndexOf(' ');
            series.put(line.substring(0, space), Double.parseDouble(line.substring(space + 1)));
        });
        return series;
    }

    private String text(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        metrics.scrape(snapshot, 0, out);
        return out.toString(UTF_8);
    }
}
