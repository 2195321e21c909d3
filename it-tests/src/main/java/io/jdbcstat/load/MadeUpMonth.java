package io.jdbcstat.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.history.Archive;
import io.jdbcstat.history.FolderCopy;
import io.jdbcstat.history.HistoryFolder;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Gains;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Fills a history folder as a busy application would in a month, and writes a snapshot of its last 15 minutes. The last
 * day goes through the agent's own classes minute by minute. The earlier ones are copies of its sums, with other dates.
 */
public final class MadeUpMonth {
    public static final Instant LAST_DAY = Instant.parse("2026-03-30T00:00:00Z");
    public static final int STATEMENTS = 500;
    public static final int ENDPOINTS = 100;

    private static final int DAYS = 30;
    private static final int STATEMENTS_OF_AN_ENDPOINT = 10;
    private static final String[] WORDS = ("id name created updated owner status amount currency title kind note code "
                    + "address city country price version tenant parent rank flag email total due")
            .split(" ", -1);

    private final Random random = new Random(1);
    private final List<String> texts = new ArrayList<>();

    private MadeUpMonth() {
        for (int number = 0; number < STATEMENTS; number++) {
            // As an ORM writes them: 10 to 30 columns.
            String alias = word().charAt(0) + "1_0.";
            texts.add(Stream.generate(() -> alias + word() + "_" + word())
                    .limit(10L + random.nextInt(21))
                    .collect(Collectors.joining(
                            ", ", "select ", " from " + word() + "_" + number + " where " + alias + "id = ?")));
        }
    }

    /** Takes the folder, the snapshot's file, and how many minutes of a day have traffic. Answers with the CPU time for one. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        int minutes = Integer.parseInt(arguments[2]);
        MadeUpMonth application = new MadeUpMonth();
        Archive archive = new Archive(true, 1L << 30);
        FolderCopy copy = new FolderCopy(folder, Duration.ofDays(DAYS + 1), Long.MAX_VALUE);
        Instant end = LAST_DAY.plus(Duration.ofDays(1));
        long nanos = 0;
        for (int minute = -minutes; minute <= 0; minute++) {
            Snapshot closed = application.minute(end.plusSeconds(60L * minute));
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            archive.add(closed);
            copy.update(archive, closed.info().takenAt());
            nanos += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        }
        try (Writer out = Files.newBufferedWriter(Path.of(arguments[1]))) {
            SnapshotJson.write(asSnapshot(new HistoryFolder(folder).period(new Span(end.minusSeconds(900), end))), out);
        }
        copyToEarlierDays(folder);
        new FolderCopy(folder, Duration.ofDays(DAYS + 1), Long.MAX_VALUE).update(new Archive(true, 0), end);
        System.out.println(LoadJvm.ANSWER + nanos / (minutes + 1));
    }

    /** A real one has histograms for 100 rows of a minute, and stacks, which this lacks. */
    private static Snapshot asSnapshot(Snapshot period) {
        return period.withCoverage(null)
                .withWindows(period.windows().stream()
                        .map(window -> window.withRows(
                                IntStream.range(0, window.statements().size()).mapToObj(place -> {
                                    WindowRow row = window.statements().get(place);
                                    return place < 100 ? row : new WindowRow(row.key(), row.totals(), null);
                                }),
                                window.endpoints().stream()))
                        .toList());
    }

    private static void copyToEarlierDays(Path folder) throws IOException {
        List<Path> sums;
        try (Stream<Path> files = Files.list(folder)) {
            sums = files.filter(file -> !file.getFileName().toString().startsWith("jdbcstat-1m-"))
                    .toList();
        }
        for (Path file : sums) {
            String name = file.getFileName().toString();
            String json;
            try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
                json = new String(in.readAllBytes(), UTF_8);
            }
            // Sums of ten minutes stay for three days.
            for (int back = 1; back < (name.startsWith("jdbcstat-10m-") ? 4 : DAYS); back++) {
                String day = "2026-03-%02dT".formatted(30 - back);
                String next = "2026-03-%02dT".formatted(31 - back);
                String run = name.replaceFirst("-[0-9]+\\.jsonl", "-0.jsonl");
                Path earlier = folder.resolve(run.replace("20260330T", day.replace("-", "")));
                try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(earlier))) {
                    out.write(json.replace("2026-03-30T", day)
                            .replace("2026-03-31T", next)
                            .getBytes(UTF_8));
                }
            }
        }
    }

    private String word() {
        return WORDS[random.nextInt(WORDS.length)];
    }

    private Snapshot minute(Instant start) {
        Span span = Span.of(start, Duration.ofMinutes(1));
        List<StatementStats> rows = new ArrayList<>();
        for (int number = 0; number < STATEMENTS; number++) {
            double calls = Math.rint((60 + 60_000.0 / (number + 1)) * (0.5 + random.nextDouble()));
            double mean = (0.2 + number % 23) * (0.8 + 0.4 * random.nextDouble());
            Totals totals = Totals.NONE
                    .with(Figure.CALLS, calls)
                    .with(Figure.SAMPLES, calls)
                    .with(Figure.ROWS, Math.rint(calls * (1 + number % 7 * random.nextDouble())))
                    .with(Figure.EXEC_TIME, calls * mean)
                    .with(Figure.FETCH_TIME, calls * mean * random.nextDouble() / 10)
                    .with(Figure.IDLE_TIME, calls * random.nextDouble() / 10);
            StatementKey key =
                    new StatementKey(0x9e3779b97f4a7c15L * (number + 2), "postgresql://db:5432/shop", "shop", true);
            rows.add(Gains.statement(
                    new WindowRow(key, totals, histogram(calls, mean)), texts.get(number), true, Map.of(), span));
        }
        List<EndpointStats> endpoints = IntStream.range(0, ENDPOINTS)
                .mapToObj(number -> endpoint(number, rows, span))
                .toList();
        Info info = new Info(
                span.to(),
                60_000,
                "shop",
                1,
                null,
                "0",
                Normaliser.VERSION,
                "auto",
                "top",
                start,
                0,
                0,
                0,
                0,
                List.of());
        return new Snapshot(
                info, rows, List.of(), List.of(), List.of(), List.of(), List.of(), null, List.of(), endpoints);
    }

    /** Each statement is sent by two endpoints. */
    private EndpointStats endpoint(int number, List<StatementStats> rows, Span span) {
        List<EndpointStatement> parts = new ArrayList<>();
        Totals sum = Totals.NONE;
        for (int i = 0; i < STATEMENTS_OF_AN_ENDPOINT; i++) {
            int place = (number * STATEMENTS_OF_AN_ENDPOINT + i) % STATEMENTS;
            StatementStats row = rows.get(place);
            String line = "com.shop.%1$s.Service%2$d.%1$s(Service%2$d.java:%3$d)"
                    .formatted(WORDS[place % WORDS.length], number, 20 + 7 * i);
            parts.add(new EndpointStatement(
                    row.key(),
                    Math.rint(row.exec().count() / 2),
                    0,
                    Math.rint(row.rows() / 2),
                    row.totalExecTime() / 2,
                    line));
            for (Figure figure :
                    List.of(Figure.CALLS, Figure.ROWS, Figure.EXEC_TIME, Figure.FETCH_TIME, Figure.IDLE_TIME)) {
                double half = row.totals().get(figure) / 2;
                sum = sum.with(
                        figure, sum.get(figure) + (figure.kind() == Figure.Kind.AMOUNT ? half : Math.rint(half)));
            }
        }
        double requests = Math.ceil(sum.get(Figure.CALLS) / STATEMENTS_OF_AN_ENDPOINT);
        double time = 2 * sum.get(Figure.EXEC_TIME);
        Totals totals = sum.with(Figure.REQUESTS, requests)
                .with(Figure.TRANSACTIONS, requests)
                .with(Figure.REQUEST_TIME, time)
                .with(Figure.WAIT_TIME, requests * random.nextDouble() / 10)
                .with(Figure.COMMIT_TIME, requests * random.nextDouble());
        WindowEndpoint gain = new WindowEndpoint(
                "GET /" + WORDS[number % WORDS.length] + "/" + number, totals, histogram(requests, time / requests));
        return Gains.endpoint(gain, "http", true, parts, span);
    }

    private Histogram histogram(double calls, double meanMs) {
        Store store = new UnboundedSizeDenseStore();
        int middle = Histogram.MAPPING.index(meanMs * 1e6);
        int draws = (int) Math.min(calls, 300);
        for (int draw = 0; draw < draws; draw++) {
            store.add(middle + (int) (20 * random.nextGaussian()), Math.floor((calls + draw) / draws));
        }
        return Histogram.of(store);
    }
}
