package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The recent minutes of many JVMs, lined up by the wall clock. */
final class MergedWindows {

    private final NavigableMap<Instant, Minute> minutes = new TreeMap<>();

    void add(Window window) {
        if (window.lengthMs() > Window.MINUTE_MS) {
            return; // An hour of history cannot be taken apart.
        }
        Minute minute = minutes.computeIfAbsent(window.start().truncatedTo(ChronoUnit.MINUTES), start -> new Minute());
        minute.observedMs += window.observedMs();
        window.statements().forEach(row -> minute.rows.merge(row.key(), row, WindowRow::plus));
        window.endpoints().forEach(gain -> minute.endpoints.merge(gain.name(), gain, WindowEndpoint::plus));
        minutes.headMap(minutes.lastKey().minus(Window.RECENT)).clear();
    }

    /** Moves a statement's part of every minute to {@code <other>}. */
    void fold(StatementKey key) {
        for (Minute minute : minutes.values()) {
            WindowRow row = minute.rows.remove(key);
            if (row != null) {
                minute.rows.merge(StatementKey.OTHER, row.as(StatementKey.OTHER), WindowRow::plus);
            }
        }
    }

    /** Likewise for an endpoint. */
    void foldEndpoint(String name) {
        for (Minute minute : minutes.values()) {
            WindowEndpoint gain = minute.endpoints.remove(name);
            if (gain != null) {
                minute.endpoints.merge(EndpointStats.OTHER, gain.as(EndpointStats.OTHER), WindowEndpoint::plus);
            }
        }
    }

    List<Window> result() {
        return minutes.entrySet().stream()
                .map(entry -> new Window(
                        entry.getKey(),
                        entry.getValue().observedMs,
                        List.copyOf(entry.getValue().rows.values()),
                        List.copyOf(entry.getValue().endpoints.values())))
                .toList();
    }

    private static final class Minute {
        final Map<StatementKey, WindowRow> rows = new LinkedHashMap<>();
        final Map<String, WindowEndpoint> endpoints = new LinkedHashMap<>();
        long observedMs;
    }
}
