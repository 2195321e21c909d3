package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Succession;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowRow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the statements gained between two snapshots of one run. */
final class Subtraction {
    private Subtraction() {}

    static PeriodRow whole(StatementStats row) {
        return new PeriodRow(
                row,
                new WindowRow(row.key(), row.totals(), row.execHistogram()),
                row.exact(),
                row.callsVariance(),
                row.exec().stddev());
    }

    static List<PeriodRow> gains(Snapshot earlier, Snapshot later) {
        boolean evicted = later.info().dealloc() > earlier.info().dealloc();
        var succession = new Succession<StatementKey, StatementStats>(
                StatementKey.OTHER,
                // An eviction may move the start of <other>.
                (past, row) -> grewFrom(past, row) || (evicted && row.key().equals(StatementKey.OTHER)),
                (a, b) -> Sums.of(Sums.asOther(a), Sums.asOther(b)));
        Map<StatementKey, StatementStats> pasts = succession.pasts(byKey(earlier), byKey(later), evicted);
        return later.statements().stream()
                .map(row -> minus(row, pasts.get(row.key())))
                .filter(row -> row.calls() >= Totals.ROUNDING
                        || row.gain().rows() >= Totals.ROUNDING
                        || row.total() >= Totals.ROUNDING)
                .toList();
    }

    /** Whether a part of a row that is not exact as a whole was counted in full. */
    static boolean nothingSkipped(StatementStats row, WindowRow part) {
        // A row that is inexact although its calls equal its samples has lost executions at a time unknown.
        return row.exec().count() - row.samples() > Totals.ROUNDING
                && Math.abs(part.calls() - part.samples()) < Totals.ROUNDING;
    }

    private static Map<StatementKey, StatementStats> byKey(Snapshot snapshot) {
        return Sums.index(snapshot.statements(), StatementStats::key);
    }

    private static boolean grewFrom(StatementStats past, StatementStats row) {
        return past.statsSince().equals(row.statsSince()) && past.samples() <= row.samples();
    }

    private static PeriodRow minus(StatementStats row, @Nullable StatementStats past) {
        if (past == null) {
            return whole(row);
        }
        WindowRow gain = new WindowRow(
                row.key(),
                row.totals().minus(past.totals()),
                row.execHistogram().minus(past.execHistogram()));
        return new PeriodRow(
                row,
                gain,
                row.exact() || nothingSkipped(row, gain),
                gain.callsVariance(),
                row.exec().minus(past.exec()).stddev());
    }
}
