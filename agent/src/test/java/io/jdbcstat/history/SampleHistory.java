package io.jdbcstat.history;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Gains;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One made-up JVM that lives minute by minute. Statement number n runs 10 times a minute, for n + 1 ms each time. */
public final class SampleHistory {
    public static final Instant MIDNIGHT = Instant.parse("2026-03-02T00:00:00Z");
    public static final int CALLS = 10;
    public static final String ENDPOINT = "GET /orders";
    public static final Duration MONTH = Duration.ofDays(30);

    public final Archive archive;
    private final String host;
    private final int statements;
    private final FolderCopy copy;
    public Instant now;
    public String label;

    /** {@code folder}: null for none. */
    public SampleHistory(String host, Instant start, int statements, Path folder) {
        this(host, start, statements, folder == null ? null : new FolderCopy(folder, MONTH, Long.MAX_VALUE), 1L << 30);
    }

    SampleHistory(String host, Instant start, int statements, FolderCopy copy, long heapBytes) {
        this.host = host;
        this.statements = statements;
        this.copy = copy;
        now = start;
        archive = new Archive(copy != null, heapBytes);
    }

    public static Instant at(int day, int hour, int minute) {
        return MIDNIGHT.plus(Duration.ofDays(day).plusHours(hour).plusMinutes(minute));
    }

    public static String query(int number) {
        return "select * from table_" + number + " where id = ?";
    }

    public static String line(int number) {
        return "com.shop.Orders.find(Orders.java:" + number + ")";
    }

    static StatementStats row(Snapshot snapshot, int number) {
        return snapshot.statements().stream()
                .filter(row -> row.query().equals(query(number)))
                .findFirst()
                .orElseThrow();
    }

    static long calls(Snapshot snapshot) {
        return snapshot.statements().stream().mapToLong(StatementStats::calls).sum();
    }

    public SampleHistory liveUntil(Instant end) throws IOException {
        while (now.isBefore(end)) {
            live(0);
        }
        return this;
    }

    /** A minute in which the first statement takes this much longer in all. */
    public void live(double stallMs) throws IOException {
        Snapshot minute = minute(stallMs);
        now = minute.info().takenAt();
        archive.add(minute);
        if (copy != null) {
            copy.update(archive, now);
        }
    }

    Snapshot minute(double stallMs) {
        Span span = Span.of(now, Duration.ofMinutes(1));
        List<StatementStats> rows = new ArrayList<>();
        List<EndpointStatement> parts = new ArrayList<>();
        Totals sum = Totals.NONE.with(Figure.REQUESTS, CALLS);
        for (int number = 0; number < statements; number++) {
            double time = CALLS * (number + 1) + (number == 0 ? stallMs : 0);
            StatementKey key = new StatementKey(1000 + number, SampleSnapshots.DB, "shop", true);
            Totals totals = Totals.NONE
                    .with(Figure.CALLS, CALLS)
                    .with(Figure.SAMPLES, CALLS)
                    .with(Figure.EXEC_TIME, time);
            Histogram times = Histogram.of(
                    new short[] {(short) Histogram.MAPPING.index(time / CALLS * 1e6)}, new double[] {CALLS});
            rows.add(Gains.statement(new WindowRow(key, totals, times), query(number), true, Map.of(), span));
            parts.add(new EndpointStatement(key, CALLS, 0, 0, time, line(number)));
            sum = sum.plus(totals);
        }
        Info info = new Info(
                span.to(),
                60_000,
                host,
                7,
                label,
                "test",
                Normaliser.VERSION,
                "auto",
                "top",
                span.from(),
                0,
                0,
                0,
                0,
                List.of());
        return SampleSnapshots.of(info)
                .withStatements(rows)
                .withEndpoints(
                        List.of(Gains.endpoint(new WindowEndpoint(ENDPOINT, sum, null), "http", true, parts, span)));
    }
}
