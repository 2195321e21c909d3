package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Keys;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.WaitProfile;
import io.jdbcstat.table.StatementTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the row of a series, and keeps the list of the rows that ran in this window. */
final class Entries implements Supplier<Entry> {
    /** Rows for commits, pools and the like. Databases and pools past this share one set, named {@code <other>}. */
    private static final int MAX_SIDE_ROWS = 256;

    final StatementTable<Entry> table;
    final List<Entry> active = new ArrayList<>();

    private final Long2ObjectHashMap<Entry> side = new Long2ObjectHashMap<>();
    private final Shared shared;

    Entries(Shared shared) {
        this.shared = shared;
        this.table = new StatementTable<>(shared.switchboard().policy.settings.max(), this);
    }

    /** A new {@code <other>}. */
    @Override
    public Entry get() {
        return new Entry(Series.Kind.STATEMENT, StatementKey.OTHER, StatementKey.OTHER_QUERY, nowMs());
    }

    Entry of(Series series) {
        shared.queues().refund(series);
        Object known = series.entry;
        return known != null ? (Entry) known : link(series);
    }

    private Entry link(Series series) {
        Series current = series.current();
        Entry entry = current.entry != null ? (Entry) current.entry : find(current);
        Series linked = entry.series;
        if (linked == null) {
            entry.series = current;
            current.entry = entry;
        } else if (!linked.equals(current)) {
            current.replacement = linked;
        }
        noteSkips(entry, series);
        if (series.earlyWaits instanceof WaitProfile waits) {
            entry.addWaits(waits);
            series.earlyWaits = null;
        }
        return entry;
    }

    private Entry find(Series series) {
        Database database = series.database;
        if (series.kind != Series.Kind.STATEMENT) {
            return side(series.kind, database.label, database.user);
        }
        StatementKey key = new StatementKey(series.queryId, database.label, database.user, series.toplevel);
        return statement(series.key, key, series.text);
    }

    Entry statement(long tableKey, StatementKey key, String query) {
        if (tableKey == StatementTable.OTHER) {
            return table.other();
        }
        Entry entry = table.get(tableKey);
        return entry != null ? entry : table.add(tableKey, new Entry(Series.Kind.STATEMENT, key, query, nowMs()));
    }

    Entry side(Series.Kind kind, String name, @Nullable String user) {
        long key = Keys.ofKind(kind, Keys.ofNames(name, user));
        Entry entry = side.get(key);
        if (entry == null && side.size() >= MAX_SIDE_ROWS && !name.equals(StatementKey.OTHER_QUERY)) {
            return side(kind, StatementKey.OTHER_QUERY, null);
        }
        if (entry == null) {
            entry = new Entry(kind, new StatementKey(0, name, user, true), "", nowMs());
            side.put(key, entry);
        }
        return entry;
    }

    void count(Entry entry, double calls) {
        entry.windowCalls += calls;
        if (!entry.active) {
            entry.active = true;
            active.add(entry);
        }
    }

    /** Tells the table what has run since it was last told. */
    void creditUsage() {
        long nowMs = nowMs();
        for (Entry entry : active) {
            if (entry.windowCalls > entry.windowCallsUsed
                    && entry.kind == Series.Kind.STATEMENT
                    && !entry.isRetired()) {
                table.used(entry, entry.windowCalls - entry.windowCallsUsed);
                table.seen(entry, nowMs);
            }
            entry.windowCallsUsed = entry.windowCalls;
        }
    }

    void evictIfFull() {
        if (!table.isFull()) {
            return;
        }
        creditUsage();
        for (Entry entry : table.rows()) {
            noteSkips(entry);
        }
        table.evictIfFull();
        int kept = 0;
        for (Entry entry : active) {
            if (!entry.isRetired()) {
                active.set(kept++, entry);
            }
        }
        active.subList(kept, active.size()).clear();
    }

    /** Carries the mark that skipped executions left on the series over to the row. */
    void noteSkips(Entry entry) {
        if (entry.series != null) {
            noteSkips(entry, entry.series);
        }
    }

    private void noteSkips(Entry entry, Series series) {
        if (series.skippedEpoch == shared.switchboard().epoch) {
            entry.markSkippedAt(series.skippedWeight);
        }
    }

    List<Entry> sideRows() {
        List<Entry> rows = new ArrayList<>();
        for (Entry entry : side.values()) {
            rows.add(entry);
        }
        return rows;
    }

    List<Entry> all() {
        List<Entry> all = table.rows();
        all.addAll(sideRows());
        return all;
    }

    void clear() {
        table.clear();
        for (Entry entry : sideRows()) {
            entry.retire(null);
        }
        side.clear();
    }

    long bytes() {
        long bytes = table.bytes();
        for (Entry entry : side.values()) {
            bytes += entry.bytes();
        }
        return bytes;
    }

    private long nowMs() {
        return shared.ticker().epochMillis();
    }
}
