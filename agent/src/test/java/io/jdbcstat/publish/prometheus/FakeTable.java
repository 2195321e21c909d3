package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WaitProfile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows that grow, are evicted, reset and restored as the real table's are. Each step takes a second. */
final class FakeTable {
    private record Row(Instant since, Distribution exec) {
        Row plus(Row other) {
            return new Row(since.isBefore(other.since) ? since : other.since, exec.plus(other.exec));
        }
    }

    private final Map<StatementKey, Row> rows = new HashMap<>();
    private Instant now = SampleSnapshots.NOW;
    private Instant statsReset = now;
    private long evictions;

    static StatementKey key(long id) {
        return new StatementKey(id, SampleSnapshots.DB, "shop", true);
    }

    void run(StatementKey key, double calls, double meanMs) {
        rows.merge(key, new Row(pass(1), SampleSnapshots.distribution(calls, meanMs)), Row::plus);
    }

    void evict(long id) {
        Row row = rows.remove(key(id));
        if (row != null) {
            rows.merge(StatementKey.OTHER, new Row(pass(1), row.exec()), Row::plus);
            evictions++;
        }
    }

    void resetStatement(long id) {
        rows.remove(key(id));
    }

    void reset() {
        rows.clear();
        evictions = 0;
        statsReset = pass(1);
    }

    void restore(Snapshot saved) {
        for (StatementStats row : saved.statements()) {
            rows.merge(
                    row.key(), new Row(row.statsSince(), new Distribution(row.exec(), row.execHistogram())), Row::plus);
        }
        evictions += saved.info().dealloc();
        statsReset = saved.info().statsReset();
    }

    Instant pass(long seconds) {
        now = now.plusSeconds(seconds);
        return now;
    }

    Snapshot snapshot() {
        Info info =
                new Info(now, 1, "web-1", 1, null, "1", 1, "auto", "top", statsReset, evictions, 0, 0, 0, List.of());
        return SampleSnapshots.of(
                info,
                rows.entrySet().stream()
                        .map(entry -> stats(entry.getKey(), entry.getValue()))
                        .toArray(StatementStats[]::new));
    }

    private StatementStats stats(StatementKey key, Row row) {
        Timing exec = row.exec().timing();
        return new StatementStats(
                key,
                "select " + key.queryId(),
                true,
                Totals.NONE.with(Figure.SAMPLES, exec.count()).with(Figure.ROWS, exec.count()),
                Map.of(),
                exec,
                row.exec().histogram(),
                null,
                Timing.NONE,
                WaitProfile.NONE,
                row.since(),
                row.since(),
                now,
                List.of(),
                List.of(),
                List.of());
    }
}
