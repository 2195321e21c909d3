package io.jdbcstat.show.text;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.SampleSnapshots.endpoint;
import static io.jdbcstat.stats.SampleSnapshots.info;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.top.Feed;
import io.jdbcstat.cli.top.Screen;
import io.jdbcstat.cli.top.Sources;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Write;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.Snapshots;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What could mislead a reader of 100 columns. */
class TrueViewsTest {
    private static final String FIND = "select name from items where id = ?";

    private final Page page = new Page(100);

    @Test
    void everySampledFigureIsMarkedInTablesAndDetails() {
        StatementStats sampled = row(FIND).calls(10_000, 2).sampled(100).build();
        EndpointStats endpoint = endpoint("GET /a", "http", 50, sampled).as("GET /a", "http", false);
        Workload workload = workload(SampleSnapshots.of(sampled)
                .withEndpoints(List.of(endpoint.withDetails(endpoint.byStatement(), List.of()))));

        StatementTable.totals(workload, Selection.ALL, workload.rows(), 200).forEach(page::say);
        page.add(EndpointTable.totals(
                workload, EndpointSort.TOTAL, workload.period().endpoints(), 100));
        new StatementText(page, workload).add(workload.rows().get(0));
        new EndpointText(page, workload).add(workload.period().endpoints().get(0));

        assertThat(page.lines())
                .filteredOn(line -> !line.startsWith("In "))
                .anyMatch(line -> line.contains("~2ms"))
                .noneMatch(line -> line.matches("(.* )?[1-9][\\d.]*(us|ms|s|%)([ ,].*)?"));
    }

    @Test
    void anEndpointsSampledStatementsAddUpToItsCount() {
        EndpointStats endpoint =
                endpoint("GET /a", "http", 10, row(FIND).calls(260, 1).build());
        EndpointStatement loop = new EndpointStatement(StatementKey.OTHER, 160, 25, 0, 0, null);
        EndpointStatement parent = new EndpointStatement(StatementKey.OTHER, 6.4, 1, 0, 0, null);

        assertThat(EndpointTable.callsPerRequest(loop, List.of(loop, parent), endpoint, false))
                .isEqualTo("~25");
    }

    @Test
    void aMeanIsNeverAboveTheMost() {
        assertThat(Phrases.perRequest(5005, 1, 5000L, true)).isEqualTo("~5000");
        assertThat(Phrases.perRequest(10, 4, 3L, true)).isEqualTo("2.5");
        assertThat(Phrases.perRequest(10, 0, 0L, true)).isNull();
    }

    @Test
    void namesakesKeepThePackageThatTellsThemApart() {
        String packages = "com.example.a.very.long.name.of.a.package.that.leaves.no.room.";
        StatementStats billing = row("select a")
                .site(packages + "billing.db.Repo.find(Repo.java:7)")
                .build();
        StatementStats stock = row("select b")
                .site(packages + "stock.db.Repo.find(Repo.java:7)")
                .build();
        StatementStats alone = row("select c")
                .site(packages + "stock.db.Shelf.find(Shelf.java:7)")
                .build();
        Snapshot snapshot = SampleSnapshots.of(billing, stock, alone)
                .withEndpoints(List.of(
                        endpoint(packages + "billing.Job#run", "job", 5, billing),
                        endpoint(packages + "stock.Job#run", "job", 5, stock),
                        endpoint(packages + "stock.Count#run", "job", 5, alone)));

        new TextDump(page, workload(snapshot), Selection.ALL).overview();

        assertThat(text())
                .contains(
                        "at billing.db.Repo.find",
                        "at stock.db.Repo.find",
                        "at Shelf.find",
                        " billing.Job#run",
                        " stock.Job#run",
                        " Count#run");
        assertThat(Selection.ALL.withFilter("stock.db.Repo.find:7").statements(workload(snapshot)))
                .hasSize(1);
    }

    @Test
    void namesakesAreToldApartAmongConnectionsToo() {
        String packages = "com.example.a.very.long.name.of.a.package.that.leaves.no.room.at.all.";
        Activity holder = SampleSnapshots.shop().activity().stream()
                .filter(entry -> entry.state().equals(Activity.IDLE_IN_TRANSACTION))
                .findFirst()
                .orElseThrow();

        ActivityText.connections(
                page,
                Stream.of("billing", "stock")
                        .map(part -> holder.withLines(packages + part + ".Repo.open(Repo.java:7)", null, List.of()))
                        .toList());

        assertThat(text()).contains("at billing.Repo.open", "at stock.Repo.open");
    }

    @Test
    void oneTextThatWentToTwoDatabasesIsToldApartInAnEndpoint() {
        StatementStats shop = row(FIND).build();
        StatementStats archive = row(FIND)
                .key(new StatementKey(
                        shop.key().queryId(),
                        "postgresql://db.example:5432/archive",
                        shop.key().user(),
                        true))
                .build();
        Workload workload = workload(
                SampleSnapshots.of(shop, archive).withEndpoints(List.of(endpoint("GET /a", "http", 5, shop, archive))));

        new EndpointText(page, workload).add(workload.period().endpoints().get(0));

        assertThat(page.lines())
                .filteredOn(line -> line.contains("from items"))
                .hasSize(4)
                .allMatch(line -> line.matches(".* (shop|archive) +select.*"));
    }

    @Test
    void aLongNameOfADatabaseLeavesRoomForTheTable() {
        long id = row(FIND).build().key().queryId();
        Workload workload = workload(SampleSnapshots.of(Stream.of("11dcdc1b", "44519e0f")
                .map(name -> row(FIND)
                        .key(new StatementKey(id, "h2:mem:" + name + "-ec67-40c2-a04e-c5d8b980a8f7", "sa", true))
                        .build())
                .toArray(StatementStats[]::new)));

        page.add(StatementTable.rates(workload, Selection.ALL, workload.rows(), key -> "", 100));

        assertThat(text())
                .contains("h2:mem:11dcdc1b-…  select name from items", "h2:mem:44519e0f-…  select name from items");
    }

    @Test
    void aDiffLeavesOutTheStartUpUnlessAskedForIt() {
        StatementStats ddl = row("create table items (id int)").calls(1, 50).build();
        StatementStats newDdl =
                row("create index by_name on items (name)").calls(1, 90).build();
        Diff diff = Diff.of(Period.whole(jvm("a", 100, 2, ddl)), Period.whole(jvm("b", 100, 2, ddl, newDdl)));

        DiffText.add(page, diff, Selection.ALL);
        assertThat(text())
                .contains("0 new", "1 within noise; 2 of the start-up", FIND)
                .doesNotContain("create");

        DiffText.add(page, diff, Selection.ALL.withFilter("create"));
        assertThat(text()).contains("create table", "create index");
    }

    @Test
    void aFleetPointsToTheJvmThatDoesWorse() {
        assertThat(odd(jvm("a", 1000, 2), jvm("b", 1100, 2.4), jvm("c", 900, 1.8)))
                .isEmpty();
        assertThat(odd(jvm("a", 1000, 2), jvm("b", 1000, 20), jvm("c", 1000, 2)))
                .matches("Odd JVM: \\S*b\\b.*: this takes 20ms, and 2ms elsewhere\n +select name from items.*");
        assertThat(odd(jvm("a", 100, 2), jvm("b", 100, 2), jvm("c", 6100, 1)))
                .matches("Odd JVM: \\S*c\\b.*: GET /a sends 61 statements a request, and 1 elsewhere");
        StatementStats failing =
                row("select b").calls(500, 0.1).errors("08006", 500).build();
        assertThat(odd(jvm("a", 500, 2, failing), jvm("b", 500, 2)))
                .contains("50.0% of its calls fail, and 0.0% elsewhere");
    }

    @Test
    void aJvmThatAloneGoesToAnotherReplicaIsComparedToo() {
        assertThat(odd(jvm("a", 1000, 2), onReplica("b", 20), jvm("c", 1000, 2)))
                .contains("b: this takes 20ms on replica/shop, and 2ms elsewhere", "select name from items");
        assertThat(odd(jvm("a", 1000, 2), onReplica("b", 3), jvm("c", 1000, 2))).isEmpty();
    }

    @Test
    void jvmsThatShareADatabaseAreComparedOnlyWithEachOther() {
        assertThat(odd(jvm("a", 1000, 2), jvm("b", 1000, 2), onReplica("c", 20), onReplica("d", 20)))
                .isEmpty();
        assertThat(odd(jvm("a", 1000, 20), jvm("b", 1000, 2), onReplica("c", 30), onReplica("d", 30)))
                .contains("a: this takes 20ms, and 2ms elsewhere");
    }

    @Test
    void runsThatFollowedEachOtherAreNoFleet() {
        Snapshot first = SampleSnapshots.of(
                Snapshots.info("a", START, 600, 0, 1), row(FIND).calls(1000, 20).build());
        IntFunction<Snapshot> startedAfter = seconds -> SampleSnapshots.of(
                Snapshots.info("b", START.plusSeconds(seconds), 600, 0, 1),
                row(FIND).calls(1000, 2).build());

        assertThat(odd(first, startedAfter.apply(60))).startsWith("Odd JVM");
        assertThat(odd(first, startedAfter.apply(570))).isEmpty();
        assertThat(odd(first, startedAfter.apply(3600))).isEmpty();
    }

    @Test
    void theRowOfTheRestShowsNoId() {
        Workload workload = workload(SampleSnapshots.shop());

        new TextDump(page, workload, Selection.ALL).everything();
        workload.rows().forEach(new StatementText(page, workload)::add);
        workload.period().endpoints().forEach(new EndpointText(page, workload)::add);

        assertThat(text()).contains("no row of their own").doesNotContain("0000000000000000");
    }

    @Test
    void aDiffListsOnlyTheCostliestOfManyThatAreGone() {
        StatementStats[] gone = IntStream.range(10, 60)
                .mapToObj(i -> row("select c" + i).calls(10, i).build())
                .toArray(StatementStats[]::new);
        Snapshot before = SampleSnapshots.of(info("a", "auto"), gone);

        DiffText.add(page, Diff.of(Period.whole(before), Period.whole(jvm("b", 100, 2))), Selection.ALL);

        assertThat(text())
                .contains("50 gone", "(6 of 51)", "select c55", "select c59")
                .doesNotContain("select c54");
    }

    @Test
    void aLazyLoadInALibraryNamesTheLineOfTheQueryBeforeIt() {
        String lazy = "org.hibernate.collection.spi.PersistentBag.size(PersistentBag.java:353)";
        StatementStats books = row(FIND).site(lazy).build();
        StatementStats owners = row("select name from owners")
                .site("shop.Owners.list(Owners.java:29)")
                .build();
        Finding loop = new Finding(
                "n_plus_one",
                books.key(),
                FIND,
                lazy,
                "",
                "",
                owners.key().queryId(),
                Map.of(),
                "GET /a",
                5,
                1,
                null,
                List.of());
        Snapshot snapshot =
                SampleSnapshots.of(books, owners).withEndpoints(List.of(endpoint("GET /a", "http", 5, books, owners)));

        new FindingText(page, snapshot).add("Findings", List.of(loop), false);

        assertThat(text()).contains("shop.Owners.list(Owners.java:29), which sent the query before");
    }

    @Test
    void theMeanInAnEndpointLeavesOutWhatStillRuns() {
        StatementStats hanging = row(FIND).calls(10, 3).unfinished(60_000).build();
        EndpointStats endpoint = endpoint("GET /a", "http", 10, hanging);
        Workload workload = workload(SampleSnapshots.of(hanging)
                .withEndpoints(List.of(endpoint.withDetails(
                        List.of(new EndpointStatement(hanging.key(), 10, 1, 10, 60_030, null)), List.of()))));

        new EndpointText(page, workload).add(workload.period().endpoints().get(0));

        assertThat(text()).containsPattern(" 3ms .*from items");
    }

    @Test
    void aLockingReadIsNoWrite() {
        List<Write> writes = List.of(new Write(1, FIND + " for update", null), new Write(2, "delete from items", null));

        assertThat(writes).map(write -> IncidentStory.labelOf(write)).containsExactly("read and locked", "wrote");
    }

    @Test
    void oneCallHasOneDuration() {
        assertThat(workload(SampleSnapshots.of(row(FIND).calls(1, 223).build()))
                        .rows()
                        .get(0)
                        .percentile(0.99))
                .isEqualTo(223);
    }

    @Test
    void aLegendExplainsOnlyWhatIsShown() {
        StatementStats[] rows = {
            row(FIND + " and a_long_condition_that_needs_all_the_room = ?")
                    .calls(10_000, 2)
                    .sampled(100)
                    .build()
        };
        Page narrow = new Page(80);

        new TextDump(narrow, workload(SampleSnapshots.of(rows)), Selection.ALL).overview();
        new TextDump(
                        page,
                        workload(SampleSnapshots.of(
                                row("select 1").calls(10_000, 2).sampled(100).build())),
                        Selection.ALL)
                .overview();

        assertThat(narrow.lines()).noneMatch(line -> line.contains("+/-"));
        assertThat(text()).contains("+/- is the 95% interval");
    }

    @Test
    void aCallThatStillRunsCountsInTheLoadAndInNoMean() {
        StatementStats hung = row(FIND).calls(1000, 2).unfinished(88_000).build();
        Snapshot stuck = SampleSnapshots.of(info("b", "auto"), hung);
        Workload fleet = workload(merged(jvm("a", 1000, 2), stuck));

        JvmText.totals(page, fleet.jvms(), 1);
        JvmText.totals(page, List.of(JvmPart.of(Period.whole(stuck))), 1);
        JvmText.statement(page, fleet.jvms(), fleet.rows().get(0));
        assertThat(page.lines())
                .filteredOn(line -> line.endsWith("@b"))
                .hasSize(3)
                .allMatch(line -> line.matches(" *100ms .* 2ms .*"));

        DatabaseText.table(page, fleet);
        assertThat(page.lines()).last().asString().contains(" 2ms ");
        assertThat(OddJvm.of(fleet, 100)).isEmpty();
    }

    @Test
    void aPeriodOfAMergedFileHasTheRatesOfTheWholeFleet() {
        Snapshot shop = SampleSnapshots.shop();
        Snapshot fleet = merged(shop, shop.withInfo(shop.info().onHost("b")));
        Duration five = Duration.ofMinutes(5);
        Period cut = Period.whole(Cut.of(fleet, Span.of(SampleSnapshots.NOW.minus(five), five)));

        assertThat(Phrases.observed(cut)).isEqualTo("5min");
        assertThat(Workload.of(cut).summary().split(",", -1)[0])
                .isEqualTo(Workload.of(Period.last(fleet, five)).summary().split(",", -1)[0]);
        assertThat(Phrases.origin(cut.snapshot())).endsWith("merged JVMs");
    }

    @Test
    void topHasTheOddJvmAboveItsTable() {
        List<Snapshot> fleet = List.of(jvm("a", 1000, 2), jvm("b", 1000, 20));
        Feed feed = new Feed(new Sources.Reading(fleet, List.of(), ServerView.NONE), false, null);

        assertThat(new Screen(feed, Selection.ALL).plainFrame(100).get(3)).startsWith("Odd JVM: ");
    }

    @Test
    void aFileInWhichAJvmWasMergedTwiceSaysSo() {
        assertThat(Phrases.origin(merged(jvm("a", 1, 1), jvm("a", 1, 1)))).contains("COUNTED TWICE");
        assertThat(Phrases.origin(merged(jvm("a", 1, 1), jvm("b", 1, 1)))).endsWith("2 JVMs");
    }

    private static String odd(Snapshot... jvms) {
        return String.join("\n", OddJvm.of(workload(merged(jvms)), 100));
    }

    private static Snapshot merged(Snapshot... jvms) {
        return Snapshots.merge(100, jvms);
    }

    /** With 100 requests, which send one statement. */
    private static Snapshot jvm(String host, int calls, double meanMs, StatementStats... outside) {
        StatementStats find = row(FIND).calls(calls, meanMs).build();
        return SampleSnapshots.of(
                        info(host, "auto"),
                        Stream.concat(Stream.of(find), Stream.of(outside)).toArray(StatementStats[]::new))
                .withEndpoints(List.of(endpoint("GET /a", "http", 100, find)));
    }

    private static Snapshot onReplica(String host, double meanMs) {
        StatementKey usual = row(FIND).build().key();
        StatementKey key = new StatementKey(usual.queryId(), "replica/shop", usual.user(), true);
        return SampleSnapshots.of(
                info(host, "auto"), row(FIND).key(key).calls(1000, meanMs).build());
    }

    private static Workload workload(Snapshot snapshot) {
        return Workload.of(Period.whole(snapshot));
    }

    private String text() {
        return String.join("\n", page.lines());
    }
}
