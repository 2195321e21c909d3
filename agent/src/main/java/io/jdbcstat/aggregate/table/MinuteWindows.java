package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The last 15 minutes. A row counts into the running minute, so that costs an execution nothing. Minutes follow the
 * wall clock, so that those of different JVMs line up; their lengths come from the monotonic one.
 */
public final class MinuteWindows {
    private static final long MINUTE_MS = Window.MINUTE_MS;

    /** A minute that is begun within this much of its start is taken to have begun then. */
    private static final long PUNCTUAL_MS = 2000;

    private static final int WITH_HISTOGRAM = 100;

    /** In a minute that has ended, the endpoints with less time than this many count as {@code <other>}. */
    private static final int MAX_ENDPOINTS = 500;

    private static final int ROW_BYTES = 32;

    private final Tables tables;
    private final List<Window> past = new ArrayList<>();
    private long minute;
    private long startedAtMs;
    private long startedAtNanos;

    public MinuteWindows(Tables tables, long nowMs, long nowNanos) {
        this.tables = tables;
        restart(nowMs, nowNanos);
    }

    public boolean isDue(long nowMs) {
        return Math.floorDiv(nowMs, MINUTE_MS) != minute;
    }

    /** The watched part of the running minute, on the wall clock. It is never empty, and never reaches into the next. */
    public Span runningSpan(long nowNanos) {
        long endMs = tables.nowMs >= startedAtMs ? tables.nowMs : startedAtMs + runningMs(nowNanos);
        return new Span(
                Instant.ofEpochMilli(startedAtMs),
                Instant.ofEpochMilli(Math.min((minute + 1) * MINUTE_MS, Math.max(endMs, startedAtMs + 1))));
    }

    public long runningMs(long nowNanos) {
        return (nowNanos - startedAtNanos) / 1_000_000;
    }

    /** Ends the minute, or a part of it. */
    public void roll(long nowMs, long nowNanos) {
        add(running(nowNanos, MAX_ENDPOINTS), past);
        tables.closeMinute();
        boolean next = Math.floorDiv(nowMs, MINUTE_MS) == minute + 1;
        minute = Math.floorDiv(nowMs, MINUTE_MS);
        startedAtMs = next && nowMs - minute * MINUTE_MS < PUNCTUAL_MS ? minute * MINUTE_MS : nowMs;
        startedAtNanos = nowNanos;
        dropOutOfRange();
    }

    /** Oldest first, one for each minute. Rows that have left their table count as {@code <other>}. */
    public List<Window> all(long nowNanos) {
        List<Window> all = new ArrayList<>();
        for (Window window : past) {
            all.add(folded(window, null));
        }
        add(running(nowNanos, Integer.MAX_VALUE), all);
        return List.copyOf(all);
    }

    /** A minute may come in several parts. */
    public void restore(List<Window> saved) {
        for (Window window : saved) {
            add(folded(window, null), past);
            dropOutOfRange();
        }
    }

    private void add(Window window, List<Window> windows) {
        int place = 0;
        while (place < windows.size() && windows.get(place).start().isBefore(window.start())) {
            place++;
        }
        if (place < windows.size() && windows.get(place).start().equals(window.start())) {
            windows.set(place, folded(windows.get(place), window));
        } else {
            windows.add(place, window);
        }
    }

    /** The sum of both, with only rows that their table still has. */
    private Window folded(Window window, @Nullable Window more) {
        Map<StatementKey, WindowRow> rows = new LinkedHashMap<>();
        Map<String, WindowEndpoint> endpoints = new LinkedHashMap<>();
        for (Window part : more == null ? List.of(window) : List.of(window, more)) {
            for (WindowRow row : part.statements()) {
                WindowRow kept = tables.hasStatement(row.key()) ? row : row.as(StatementKey.OTHER);
                if (tables.hasStatement(kept.key())) {
                    rows.merge(kept.key(), kept, WindowRow::plus);
                }
            }
            for (WindowEndpoint endpoint : part.endpoints()) {
                WindowEndpoint kept = tables.hasEndpoint(endpoint.name()) ? endpoint : endpoint.as(EndpointStats.OTHER);
                if (tables.hasEndpoint(kept.name())) {
                    endpoints.merge(kept.name(), kept, WindowEndpoint::plus);
                }
            }
        }
        long observedMs = window.observedMs() + (more == null ? 0 : more.observedMs());
        return new Window(window.start(), observedMs, List.copyOf(rows.values()), List.copyOf(endpoints.values()));
    }

    public void forget(long queryId) {
        past.replaceAll(window -> new Window(
                window.start(),
                window.observedMs(),
                window.statements().stream()
                        .filter(row -> row.key().queryId() != queryId)
                        .toList(),
                window.endpoints()));
    }

    public void restart(long nowMs, long nowNanos) {
        past.clear();
        startedAtMs = nowMs;
        minute = Math.floorDiv(nowMs, MINUTE_MS);
        startedAtNanos = nowNanos;
    }

    public long bytes() {
        long bytes = 0;
        for (Window window : past) {
            for (WindowRow row : window.statements()) {
                bytes += bytesOf(row.totals(), row.execHistogram());
            }
            for (WindowEndpoint endpoint : window.endpoints()) {
                bytes += bytesOf(endpoint.totals(), endpoint.requestHistogram());
            }
        }
        return bytes;
    }

    private static long bytesOf(Totals totals, @Nullable Histogram histogram) {
        return ROW_BYTES + totals.bytes() + (histogram == null ? 0 : Latencies.bytesOf(histogram));
    }

    private Window running(long nowNanos, int maxEndpoints) {
        List<WindowRow> statements = new ArrayList<>();
        for (StatementRow row : mostTimeFirst(tables.statements.rows())) {
            WindowRow gained = row.minute(statements.size() < WITH_HISTOGRAM);
            if (gained != null) {
                statements.add(gained);
            }
        }
        Map<String, WindowEndpoint> endpoints = new LinkedHashMap<>();
        for (EndpointRow row : mostTimeFirst(tables.allEndpoints())) {
            WindowEndpoint gained = row.minute(endpoints.size() < WITH_HISTOGRAM);
            if (gained != null) {
                boolean fits = endpoints.size() < maxEndpoints || row.name.equals(EndpointStats.NONE);
                // This makes that row, since a snapshot must list every endpoint that one of its windows names.
                WindowEndpoint kept = fits ? gained : gained.as(tables.endpoints.other().name);
                endpoints.merge(kept.name(), kept, WindowEndpoint::plus);
            }
        }
        return new Window(
                Instant.ofEpochMilli(minute * MINUTE_MS),
                runningMs(nowNanos),
                List.copyOf(statements),
                List.copyOf(endpoints.values()));
    }

    static <R extends Row<R, ?>> List<R> mostTimeFirst(List<R> rows) {
        return rows.stream()
                .map(row -> Map.entry(row, row.minuteTime()))
                .sorted(Map.Entry.<R, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Also the ones in the future, after the wall clock was set back. */
    private void dropOutOfRange() {
        past.removeIf(window -> {
            long age = minute - Math.floorDiv(window.start().toEpochMilli(), MINUTE_MS);
            return age < 0 || age >= Window.RECENT.toMinutes();
        });
    }
}
