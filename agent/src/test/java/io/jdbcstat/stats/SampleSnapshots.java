package io.jdbcstat.stats;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.format.Written;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Made-up, repeatable snapshots for the tests of views. */
public final class SampleSnapshots {
    public static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
    public static final Instant NOW = START.plusSeconds(900);
    public static final String DB = "postgresql://db.example:5432/shop";

    /** A formula, markup, quotes, a line break, terminal escapes, a direction override and half a surrogate pair. */
    public static final String HOSTILE =
            "=cmd|'x'!A1 </script><img src=x onerror=alert(1)> \"q\", \\ \r\n\u001b[2J\u009b\u007f\u202e\u2028\ud800 é表";

    private static final String ORDERS = "com.shop.OrderService.list(OrderService.java:42)";
    private static final String CHECKOUT = "com.shop.Checkout.pay(Checkout.java:77)";

    private SampleSnapshots() {}

    /** A shop after 15 minutes, with every section filled. */
    public static Snapshot shop() {
        return filled(
                DB,
                "shop",
                "http-worker-1",
                List.of(
                        row("select * from item where order_id = ?")
                                .calls(48_000, 0.3)
                                .site(ORDERS)
                                .build(),
                        row("update stock set left = left - ? where id = ?")
                                .calls(1_200, 21)
                                .errors("40001", 7)
                                .site(CHECKOUT)
                                .slow(1500, "http-worker-2")
                                .build(),
                        row("select price from product where id = ?")
                                .calls(2_000_000.25, 0.004)
                                .sampled(90_000)
                                .site(ORDERS)
                                .site(CHECKOUT)
                                .build(),
                        row("insert into audit (at, what) values (?)")
                                .calls(300, 1.1)
                                .planned()
                                .build(),
                        row(StatementKey.OTHER_QUERY)
                                .key(StatementKey.OTHER)
                                .calls(55, 2)
                                .build()));
    }

    /** Like {@link #shop()}, with {@link #HOSTILE} wherever a user's text can be. */
    public static Snapshot hostile() {
        StatementStats row = row(HOSTILE)
                .key(new StatementKey(-2, HOSTILE, HOSTILE, true))
                .errors(HOSTILE.replace('\ud800', '?'), 1)
                .site(HOSTILE)
                .slow(2000, HOSTILE)
                .build();
        return filled(HOSTILE, HOSTILE, HOSTILE, List.of(row));
    }

    /** So many rows, each with two call sites and active in all 15 windows. */
    public static Snapshot large(int rows) {
        List<StatementStats> statements = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            statements.add(row("select id, name, created_at from table_" + i + " where owner = ? order by id")
                    .calls(15.0 * (1 + 100_000 / (i + 1)), 0.1 + i % 50)
                    .site("com.shop.Repository" + i % 400 + ".find(Repository.java:" + i % 97 + ")")
                    .site(ORDERS)
                    .build());
        }
        return filled(DB, "shop", "http-worker-1", statements);
    }

    /** These rows and no other section. */
    public static Snapshot of(StatementStats... rows) {
        return of(info("web-1", "auto"), rows);
    }

    public static Snapshot of(Info info, StatementStats... rows) {
        return new Snapshot(
                info, List.of(rows), List.of(), List.of(), List.of(), List.of(), List.of(), null, List.of(), List.of());
    }

    public static Info info(String host, String sampleRate) {
        return info(host, sampleRate, "org.postgresql.jdbc", 0);
    }

    public static Row row(String query) {
        return new Row(query);
    }

    /** {@code count} durations spread around {@code mean}. */
    public static Distribution distribution(double count, double mean) {
        int draws = (int) Math.min(Math.ceil(count), 64);
        Random random = new Random(draws);
        double[] spread = random.doubles(draws).map(u -> Math.exp(2 * u * u)).toArray();
        double sum = 0;
        for (double factor : spread) {
            sum += factor;
        }
        Store store = new UnboundedSizeDenseStore();
        Timing timing = Timing.NONE;
        for (double factor : spread) {
            double time = mean * factor * draws / sum;
            store.add(Histogram.MAPPING.index(time * 1e6), count / draws);
            timing = timing.plus(new Timing(count / draws, time * count / draws, time, time, 0));
        }
        return new Distribution(
                new Timing(count, count * mean, timing.min(), timing.max(), timing.squaredDeviations()),
                Histogram.of(store));
    }

    private static Info info(String host, String sampleRate, String driver, long losses) {
        List<DriverStatus> drivers = List.of(
                new DriverStatus(driver, true, 6, "a JDBC driver"),
                new DriverStatus("com.zaxxer.hikari.pool", false, 4, "wraps a driver"));
        return new Info(
                NOW,
                900_000,
                host,
                4242,
                host,
                "0.1.0",
                1,
                sampleRate,
                "top",
                START,
                3 * losses,
                2 * losses,
                losses,
                3_500_000,
                drivers);
    }

    private static Snapshot filled(String db, String name, String thread, List<StatementStats> rows) {
        StatementStats first = rows.get(0);
        long id = first.key().queryId();
        String site = first.callSites().get(0).frame();
        List<EndpointStats> endpoints = endpoints(db.equals(DB) ? "GET /orders/{id}" : name, rows);
        String listing = endpoints.get(0).name();
        List<Activity> activity = List.of(
                new Activity(
                        Activity.EXECUTING,
                        1250.5,
                        db,
                        name,
                        id,
                        first.query(),
                        thread,
                        1300.0,
                        name,
                        1400.0,
                        site,
                        stack(site),
                        listing,
                        5120L,
                        null,
                        List.of()),
                new Activity(
                        Activity.IDLE_IN_TRANSACTION,
                        8200,
                        db,
                        name,
                        id,
                        first.query(),
                        "batch-1",
                        9000.0,
                        name,
                        9100.0,
                        CHECKOUT,
                        List.of(),
                        null,
                        5121L,
                        CHECKOUT,
                        List.of()),
                new Activity(
                        Activity.WAITING,
                        310,
                        null,
                        null,
                        null,
                        null,
                        thread,
                        null,
                        name,
                        null,
                        null,
                        List.of(),
                        listing,
                        null,
                        null,
                        List.of()));
        Finding finding = new Finding(
                "n_plus_one",
                first.key(),
                first.query(),
                site,
                "Runs 40 times on average after one other statement",
                "Fetch the rows with a join or an IN list",
                rows.get(rows.size() / 2).key().queryId(),
                Map.of("mean_repeats", 40.0, "max_repeats", 212.0),
                listing,
                1200,
                first.exec().total(),
                NOW.minusSeconds(1),
                stack(site));
        TransactionStats transactions = new TransactionStats(
                db, name, distribution(1193, 1.8), distribution(7, 0.4), 1, distribution(1200, 45), 49_500, true);
        PoolStats pool = new PoolStats(
                name,
                distribution(2400.5, 0.9),
                3,
                2,
                distribution(2397, 38),
                List.of(new BorrowSite(
                        site, 2397, 91_086, 310, 2, List.of(new CallPath(stack(site), 2397, 91_086, 310)))),
                false,
                2);
        Info info = info(name, "auto", name, 4);
        return new Snapshot(
                info,
                List.copyOf(rows),
                activity,
                List.of(finding),
                List.of(transactions),
                List.of(pool),
                windows(rows, endpoints),
                new BorrowTimeout(NOW.minusSeconds(100), name, activity, null),
                List.of(),
                endpoints);
    }

    /** The first row is a loop in a page. The next two make a checkout, and a fourth runs outside any request. */
    private static List<EndpointStats> endpoints(String page, List<StatementStats> rows) {
        List<EndpointStats> endpoints = new ArrayList<>(List.of(endpoint(page, "http", 1200, rows.get(0))));
        if (rows.size() > 3) {
            endpoints.add(endpoint("POST /checkout", "http", 1200, rows.get(1), rows.get(2)));
            endpoints.add(endpoint(EndpointStats.NONE, EndpointStats.NONE_KIND, 0, rows.get(3)));
        }
        return List.copyOf(endpoints);
    }

    /** So many alike requests, which made all the calls of these rows and spent 5 ms each outside SQL. */
    public static EndpointStats endpoint(String name, String kind, long requests, StatementStats... rows) {
        Totals totals = Totals.NONE
                .with(Figure.REQUESTS, (double) requests)
                .with(Figure.TRANSACTIONS, (double) requests)
                .with(Figure.WAIT_TIME, 0.5 * (double) requests)
                .with(Figure.COMMIT_TIME, 1.5 * (double) requests);
        List<EndpointStatement> parts = new ArrayList<>();
        List<RequestStep> steps = new ArrayList<>();
        double offset = 1;
        long most = 0;
        for (StatementStats row : rows) {
            totals = totals.plus(Totals.NONE
                    .with(Figure.CALLS, row.exec().count())
                    .with(Figure.ROWS, row.rows())
                    .with(Figure.ERRORS, (double) row.errors())
                    .with(Figure.EXEC_TIME, row.exec().total())
                    .with(Figure.UNFINISHED_EXEC_TIME, row.totals().get(Figure.UNFINISHED_EXEC_TIME))
                    .with(Figure.FETCH_TIME, row.totalFetchTime()));
            long calls = requests == 0 ? 0 : (long) Math.ceil(row.exec().count() / (double) requests);
            double time = (double) calls * row.exec().mean();
            String site =
                    row.callSites().isEmpty() ? null : row.callSites().get(0).frame();
            parts.add(new EndpointStatement(
                    row.key(), row.exec().count(), calls, row.rows(), row.exec().total(), site));
            steps.add(new RequestStep(row.key(), offset, calls, time, 3 * calls, 1));
            offset += 1.25 * time;
            most += calls;
        }
        Distribution times = requests == 0 ? Distribution.NONE : distribution((double) requests, offset + 6);
        return new EndpointStats(
                name,
                kind,
                Stream.of(rows).allMatch(StatementStats::exact),
                totals,
                most,
                times,
                List.copyOf(parts),
                requests == 0
                        ? List.of()
                        : List.of(new RequestExample(
                                NOW.minusSeconds(30), times.timing().max(), most, List.copyOf(steps), 0)),
                START);
    }

    private static Totals minuteOf(Totals whole) {
        Totals totals = Totals.NONE;
        for (Figure figure : Figure.ALL) {
            double part = whole.get(figure) / 15;
            totals = totals.with(figure, figure.kind() == Figure.Kind.COUNT ? Math.floor(part) : part);
        }
        return totals;
    }

    private static WindowEndpoint minuteOf(EndpointStats endpoint) {
        Totals totals = minuteOf(endpoint.totals());
        return new WindowEndpoint(
                endpoint.name(),
                totals,
                distribution(
                                totals.get(Figure.REQUESTS),
                                endpoint.requestTime().timing().mean())
                        .histogram());
    }

    private static List<Window> windows(List<StatementStats> rows, List<EndpointStats> endpoints) {
        List<WindowEndpoint> gains =
                endpoints.stream().map(SampleSnapshots::minuteOf).toList();
        List<WindowRow> minute = new ArrayList<>();
        for (StatementStats row : rows) {
            double calls = row.exec().count() / 15;
            minute.add(new WindowRow(
                    row.key(),
                    minuteOf(row.totals()),
                    minute.size() < 100 ? distribution(calls, row.exec().mean()).histogram() : null));
        }
        List<Window> windows = new ArrayList<>();
        for (int i = 0; i < 15; i++) {
            windows.add(new Window(START.plusSeconds(60L * i), 60_000, List.copyOf(minute), gains));
        }
        return List.copyOf(windows);
    }

    private static List<String> stack(String site) {
        return List.of(
                site,
                "com.shop.web.ShopController.handle(ShopController.java:31)",
                "com.shop.web.AuthFilter.doFilter(AuthFilter.java:58)",
                "com.shop.Server.serve(Server.java:19)");
    }

    /** One row; by default 100 exact calls of 2 ms that read three rows each. */
    public static final class Row {
        private final String query;
        private final List<String> sites = new ArrayList<>();
        private final List<SlowExample> slow = new ArrayList<>();
        private StatementKey key;
        private Distribution exec = distribution(100, 2);
        private long samples = -1;
        private Map<String, Long> errors = Map.of();
        private boolean planned;
        private double unfinishedMs;
        private Instant minmaxSince = START;

        private Row(String query) {
            this.query = query;
            this.key = new StatementKey(query.hashCode() * 0x9e3779b97f4a7c15L, DB, "shop", true);
        }

        public Row key(StatementKey key) {
            this.key = key;
            return this;
        }

        public Row calls(double calls, double meanMs) {
            exec = distribution(calls, meanMs);
            return this;
        }

        /** With calls that have not ended, and have taken so long. */
        public Row unfinished(double ms) {
            unfinishedMs = ms;
            return this;
        }

        /** Makes the row an estimate from so many samples. */
        public Row sampled(long samples) {
            this.samples = samples;
            return this;
        }

        public Row errors(String sqlstate, long count) {
            errors = Map.of(sqlstate, count);
            return this;
        }

        /** The sites share the calls equally. */
        public Row site(String frame) {
            sites.add(frame);
            return this;
        }

        public Row slow(double execTime, String thread) {
            slow.add(new SlowExample(
                    NOW.minusSeconds(60), execTime, thread, stack(CHECKOUT), "40001", "POST /checkout"));
            return this;
        }

        /** Adds planning time, batch entries and CPU time. */
        public Row planned() {
            planned = true;
            return this;
        }

        public Row minmaxSince(Instant reset) {
            minmaxSince = reset;
            return this;
        }

        public StatementStats build() {
            double calls = exec.timing().count();
            double time = exec.timing().total();
            int ways = sites.size();
            return new StatementStats(
                    key,
                    query,
                    samples < 0,
                    Totals.NONE
                            .with(Figure.SAMPLES, (double) (samples < 0 ? Math.round(calls) : samples))
                            .with(Figure.CALLS_VARIANCE, samples < 0 ? 0 : calls * (calls / (double) samples - 1))
                            .with(
                                    Figure.ERRORS,
                                    errors.values().stream()
                                            .mapToDouble(Long::doubleValue)
                                            .sum())
                            .with(Figure.UNFINISHED_EXEC_TIME, unfinishedMs)
                            .with(Figure.ROWS, 3 * calls)
                            .with(Figure.BATCH_ENTRIES, planned ? 10 * calls : 0)
                            .with(Figure.FETCH_TIME, time / 4)
                            .with(Figure.IDLE_TIME, time / 2),
                    errors,
                    exec.timing(),
                    exec.histogram(),
                    planned ? Double.valueOf(time / 8) : null,
                    planned ? distribution(calls, 0.05).timing() : Timing.NONE,
                    new WaitProfile(time * 0.75, time / 4, time / 4, time / 2),
                    START,
                    minmaxSince,
                    NOW.minusSeconds(1),
                    sites.stream()
                            .map(frame -> new CallSite(
                                    frame,
                                    calls / ways,
                                    time / ways,
                                    time / 2 / ways,
                                    List.of(new CallPath(stack(frame), calls / ways, time / ways, 20)),
                                    20))
                            .toList(),
                    List.copyOf(slow),
                    List.of());
        }
    }

    public static String toJson(Snapshot snapshot) {
        return Written.by(out -> SnapshotJson.write(snapshot, out));
    }

    public static Snapshot fromJson(String json) throws IOException {
        return SnapshotJson.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
    }
}
