package io.jdbcstat.it.web;

import static java.util.stream.Collectors.joining;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.Write;
import io.jdbcstat.stats.analysis.Gains;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A made-up day of a shop, which no test can wait for. It ends at 09:00. From 03:00 to 03:03 ten calls of {@link #STOCK}
 * hang, behind an import that is idle in its transaction, and 20 threads wait for the pool. The JVM is down from 05:00
 * to 05:10. {@link #RARE} runs in every minute, but only the even ones name it.
 */
final class Yesterday {
    static final String STOCK = "update stock set units = units - ? where product_id = ?";
    static final String IMPORT = "update stock set units = ? where supplier_id = ?";
    static final String RARE = "select name from supplier where id = ?";
    static final Span DAY = Span.of(Instant.parse("2026-03-01T09:00:00Z"), Duration.ofDays(1));
    static final Span STALL = Span.of(Instant.parse("2026-03-02T03:00:00Z"), Duration.ofMinutes(3));

    private static final Span DOWN = Span.of(Instant.parse("2026-03-02T05:00:00Z"), Duration.ofMinutes(10));
    private static final Span RUN = new Span(DOWN.to(), DAY.to());
    private static final List<String> PAGES = List.of("GET /products/{id}", "GET /orders", "GET /search");
    private static final List<String> READS = Stream.of(
                    "product",
                    "orders",
                    "order_line",
                    "price",
                    "review",
                    "customer",
                    "address",
                    "coupon",
                    "basket",
                    "category",
                    "shipment",
                    "invoice")
            .map(table -> "select id, name, updated_at from " + table + " where id = ?")
            .toList();
    private static final List<String> QUERIES = Stream.concat(
                    READS.stream(), Stream.of(STOCK, IMPORT, RARE, StatementKey.OTHER_QUERY))
            .toList();

    private Yesterday() {}

    /** As the JVM tells it: the run since 05:10, with the day's minutes. */
    static Snapshot snapshot() {
        Random random = new Random(1);
        List<Window> minutes = IntStream.range(0, 1440)
                .mapToObj(number -> DAY.from().plusSeconds(60L * number))
                .filter(start -> !DOWN.contains(start))
                .map(start -> minute(start, random))
                .toList();
        Window run = Window.sum(
                minutes.stream().filter(minute -> RUN.contains(minute.start())).toList());
        Info info = new Info(
                RUN.to(),
                RUN.length().toMillis(),
                "shop-7d9f",
                1,
                "shop-2.4",
                "0.3.0",
                Normaliser.VERSION,
                "auto",
                "top",
                RUN.from(),
                0,
                0,
                0,
                3_000_000,
                List.of());
        List<Mark> marks = List.of(
                new Mark(Instant.parse("2026-03-01T16:30:00Z"), Mark.LABEL, "shop-2.3 1@shop-51c2", "shop-2.3"),
                new Mark(RUN.from(), Mark.START, info.jvmName(), info.label()));
        return new Snapshot(
                        info,
                        QUERIES.stream().map(query -> statement(query, run)).toList(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        minutes,
                        null,
                        List.of(),
                        Stream.concat(PAGES.stream(), Stream.of("POST /checkout", "com.shop.Import#run"))
                                .map(name -> endpoint(name, run))
                                .toList())
                .withCoverage(
                        new Coverage(DAY, false, List.of(new Span(DAY.from(), DOWN.from()), RUN), marks, List.of()));
    }

    /** The stall as an incident of the JVM that ran then. */
    static Incident stall() {
        Write imported = new Write(1234, IMPORT, "com.shop.Import.load(Import.java:31)");
        return new Incident(
                7,
                Incident.BLOCKED,
                STALL.from(),
                STALL.to(),
                Incident.Status.ENDED,
                "shop-2.3 1@shop-51c2",
                null,
                null,
                Incident.SAME_TABLE,
                0,
                side(Activity.IDLE_IN_TRANSACTION, RARE, "com.shop.Import#run", 1, List.of(imported)),
                side(Activity.EXECUTING, STOCK, "POST /checkout", 10, List.of()));
    }

    private static Incident.Side side(String state, String query, String endpoint, long count, List<Write> writes) {
        Activity entry = new Activity(
                state,
                180_000,
                null,
                null,
                (long) query.length(),
                query,
                "worker",
                null,
                null,
                null,
                null,
                List.of(),
                endpoint,
                null,
                null,
                writes);
        return new Incident.Side(List.of(new Incident.Party(entry, count)), count);
    }

    /** The same day in hours, of which a second JVM has a quarter. */
    static Snapshot inHours() {
        Snapshot day = snapshot();
        List<Window> hours = new ArrayList<>();
        for (Instant start = DAY.from(); DAY.contains(start); start = start.plusSeconds(3600)) {
            Span hour = Span.of(start, Duration.ofHours(1));
            List<Window> minutes = day.windows().stream()
                    .filter(minute -> hour.contains(minute.start()))
                    .toList();
            Window sum = Window.sum(minutes);
            hours.add(new Window(
                    start,
                    3_600_000,
                    sum.observedMs(),
                    sum.statements(),
                    sum.endpoints(),
                    minutes.stream().mapToDouble(Window::timeSpent).max().orElseThrow() / 60_000,
                    Map.of("1@pod-a", sum.timeSpent() * 0.75, "1@pod-b", sum.timeSpent() * 0.25)));
        }
        return day.withWindows(hours);
    }

    /**
     * The day with a full table: 5,000 wide selects with stacks and histograms, and 1,000 endpoints that send 40 of them
     * each. Every minute names 20 of the one and 10 of the other, and the last 15 minutes name all.
     */
    static Snapshot crowded() {
        Random random = new Random(1);
        Snapshot day = snapshot();
        List<StatementStats> rows = new ArrayList<>(day.statements());
        while (rows.size() < 5000) {
            rows.add(wideSelect("table_" + rows.size(), random));
        }
        List<EndpointStats> endpoints = new ArrayList<>(day.endpoints());
        while (endpoints.size() < 1000) {
            endpoints.add(busyPage("GET /pages/" + endpoints.size(), some(rows, 40, random), random));
        }
        List<Window> minutes = new ArrayList<>();
        for (Window minute : day.windows()) {
            boolean recent = minutes.size() >= day.windows().size() - 15;
            Window more = new Window(
                    minute.start(),
                    0,
                    (recent ? rows : some(rows, 5, random))
                            .stream()
                                    .map(row -> new WindowRow(row.key(), light(random), null))
                                    .toList(),
                    (recent ? endpoints : some(endpoints, 6, random))
                            .stream()
                                    .map(page -> new WindowEndpoint(page.name(), light(random), null))
                                    .toList());
            minutes.add(Window.sum(List.of(minute, more)));
        }
        return day.withStatements(rows).withEndpoints(endpoints).withWindows(minutes);
    }

    private static StatementStats wideSelect(String table, Random random) {
        String query = random.ints(30, 0, 900)
                .mapToObj(column -> "t.column_" + column)
                .collect(joining(", ", "select ", " from " + table + " t where t.id = ?"));
        WindowRow gain = new WindowRow(key(query), light(random), spread(random));
        List<CallSite> sites = new ArrayList<>();
        for (int site = 0; site < 3; site++) {
            List<String> stack = random.ints(20, 0, 4000)
                    .mapToObj(line -> "com.shop.Service" + line / 10 + ".run(Service.java:" + line + ")")
                    .toList();
            double time = gain.totalExecTime() * random.nextDouble() / 3;
            sites.add(new CallSite(stack.get(0), 1, time, 0, List.of(new CallPath(stack, 1, time, 1)), 1));
        }
        return Gains.statement(gain, query, true, Map.of(), RUN).withCallers(sites, List.of());
    }

    private static EndpointStats busyPage(String name, List<StatementStats> rows, Random random) {
        List<EndpointStatement> sent = rows.stream()
                .map(row ->
                        new EndpointStatement(row.key(), 9, 1, 9, random.nextInt(9_000_000) / 1e6, row.mainCallSite()))
                .toList();
        List<RequestStep> steps = new ArrayList<>();
        rows.forEach(
                row -> steps.add(new RequestStep(row.key(), steps.size(), 1, random.nextInt(1_000_000) / 1e6, 1, 1)));
        WindowEndpoint gain = new WindowEndpoint(
                name, light(random).with(Figure.REQUESTS, 9).with(Figure.REQUEST_TIME, 400), spread(random));
        return Gains.endpoint(gain, "http", true, sent, RUN)
                .withDetails(sent, List.of(new RequestExample(DAY.to(), 45, 40, steps, 0)));
    }

    private static <T> List<T> some(List<T> items, int count, Random random) {
        return random.ints(0, items.size())
                .distinct()
                .limit(count)
                .mapToObj(items::get)
                .toList();
    }

    private static Totals light(Random random) {
        return calls(1 + random.nextInt(99), random.nextInt(2_000_000) / 1e6);
    }

    private static Histogram spread(Random random) {
        Store store = new UnboundedSizeDenseStore();
        random.ints(100, 400, 480).forEach(store::add);
        return Histogram.of(store);
    }

    static Path report(Snapshot snapshot, Path page) throws IOException {
        Path json = page.resolveSibling(page.getFileName() + ".json");
        try (Writer out = Files.newBufferedWriter(json)) {
            SnapshotJson.write(snapshot, out);
        }
        Fork.cli("report", json, "-o", page).run().successfully();
        return page;
    }

    private static Window minute(Instant start, Random random) {
        double hours = start.getEpochSecond() % 86_400 / 3600.0;
        double busy = 1.4 - Math.cos((hours - 3) / 12 * Math.PI);
        Minute minute = new Minute();
        for (int read = 0; read < READS.size(); read++) {
            long calls = Math.round(9000 * busy * (0.8 + 0.4 * random.nextDouble()) / (read + 1));
            minute.add(READS.get(read), PAGES.get(read % PAGES.size()), calls(calls, 3));
        }
        minute.add(start.getEpochSecond() / 60 % 2 == 0 ? RARE : StatementKey.OTHER_QUERY, PAGES.get(0), calls(10, 2));
        if (STALL.contains(start)) {
            minute.add(
                    STOCK,
                    "POST /checkout",
                    Totals.NONE
                            .with(Figure.UNFINISHED_EXEC_TIME, 600_000)
                            .with(Figure.UNFINISHED_WAIT_TIME, 1_200_000));
            minute.add(
                    IMPORT,
                    "com.shop.Import#run",
                    calls(start.equals(STALL.from()) ? 1 : 0, 40).with(Figure.UNFINISHED_IDLE_TIME, 60_000));
        } else if (start.equals(STALL.to())) {
            minute.add(
                    STOCK,
                    "POST /checkout",
                    calls(10, 180_000)
                            .with(Figure.UNFINISHED_EXEC_TIME, -1_800_000)
                            .with(Figure.FETCH_TIME, 0)
                            .with(Figure.WAIT_TIME, 3_600_000)
                            .with(Figure.UNFINISHED_WAIT_TIME, -3_600_000));
            minute.add(
                    IMPORT,
                    "com.shop.Import#run",
                    Totals.NONE.with(Figure.IDLE_TIME, 180_000).with(Figure.UNFINISHED_IDLE_TIME, -180_000));
        } else {
            minute.add(
                    STOCK,
                    "POST /checkout",
                    calls(1000, 4).with(Figure.COMMIT_TIME, 9000 * busy).with(Figure.IDLE_TIME, 14_000 * busy));
        }
        return new Window(start, 60_000, List.of(), List.of())
                .withRows(minute.rows.stream(), minute.endpoints.stream());
    }

    private static final class Minute {
        final List<WindowRow> rows = new ArrayList<>();
        final List<WindowEndpoint> endpoints = new ArrayList<>();

        /** Each call is a request, which spends another 5 ms outside SQL. */
        void add(String query, String endpoint, Totals gain) {
            Totals own = Totals.NONE;
            for (Figure figure : Figure.OF_STATEMENT) {
                own = own.with(figure, gain.get(figure));
            }
            double calls = gain.get(Figure.CALLS);
            rows.add(new WindowRow(
                    key(query),
                    own,
                    READS.contains(query) ? null : alike(calls, gain.per(Figure.EXEC_TIME, Figure.CALLS))));
            double time = 5 * calls
                    + Stream.of(
                                    Figure.EXEC_TIME,
                                    Figure.FETCH_TIME,
                                    Figure.WAIT_TIME,
                                    Figure.COMMIT_TIME,
                                    Figure.IDLE_TIME)
                            .mapToDouble(gain::get)
                            .sum();
            endpoints.add(new WindowEndpoint(
                    endpoint, gain.with(Figure.REQUESTS, calls).with(Figure.REQUEST_TIME, time), null));
        }
    }

    private static Totals calls(long calls, double meanMs) {
        return Totals.NONE
                .with(Figure.CALLS, (double) calls)
                .with(Figure.SAMPLES, (double) calls)
                .with(Figure.ROWS, (double) calls)
                .with(Figure.EXEC_TIME, (double) calls * meanMs)
                .with(Figure.FETCH_TIME, (double) calls * meanMs / 8);
    }

    private static Histogram alike(double calls, double ms) {
        Store store = new UnboundedSizeDenseStore();
        if (calls > 0) {
            store.add(Histogram.MAPPING.index(ms * 1e6), calls);
        }
        return Histogram.of(store);
    }

    static StatementKey key(String query) {
        return query.equals(StatementKey.OTHER_QUERY)
                ? StatementKey.OTHER
                : new StatementKey(query.hashCode() * 0x9e3779b97f4a7c15L, "postgresql://db:5432/shop", "shop", true);
    }

    private static StatementStats statement(String query, Window run) {
        WindowRow sum = run.statements().stream()
                .filter(row -> row.key().equals(key(query)))
                .findFirst()
                .orElse(new WindowRow(key(query), Totals.NONE, null));
        String site = "com.shop.Queries.run(Queries.java:" + (20 + QUERIES.indexOf(query)) + ")";
        return Gains.statement(sum, query, true, Map.of(), RUN)
                .withCallers(List.of(new CallSite(site, sum.calls(), sum.totalExecTime(), 0, List.of(), 0)), List.of());
    }

    private static EndpointStats endpoint(String name, Window run) {
        WindowEndpoint sum = run.endpoints().stream()
                .filter(gain -> gain.name().equals(name))
                .findFirst()
                .orElse(new WindowEndpoint(name, Totals.NONE, null));
        return Gains.endpoint(sum, name.contains("#") ? "job" : "http", true, List.of(), RUN);
    }
}
