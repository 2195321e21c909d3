package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Repeats;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.snapshot.Finding;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.StatementStats;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.table.StatementTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a row knows beyond its statistics that may lead to a finding.
 *
 * @param literalClasses how many of 64 classes of literal values the text came with
 */
record Evidence(
        StatementStats row,
        StatementKind kind,
        @Nullable Run inUnit,
        @Nullable Run acrossBorrows,
        int literalClasses,
        int fetchSize,
        double longestGapMs,
        long longGaps,
        @Nullable StackTraceElement longestGapSite,
        List<Finding> saved) {

    /** @param preceding null for writes, and when its row is gone */
    record Run(
            int longest,
            @Nullable StatementKey preceding,
            @Nullable StackTraceElement site) {}

    static Evidence of(Entry entry, StatementStats row, StatementTable<Entry> table) {
        Series series = entry.series;
        return new Evidence(
                row,
                series == null ? StatementKind.UTILITY : series.statementKind,
                series == null ? null : run(series.repeatsInUnit, row, table),
                series == null ? null : run(series.repeatsAcrossBorrows, row, table),
                series == null ? 0 : Long.bitCount(series.literalsSeen),
                series == null ? 0 : series.fetchSize,
                entry.longestGapNanos / 1e6,
                entry.longGaps,
                entry.longestGapSite,
                entry.savedFindings);
    }

    private static @Nullable Run run(@Nullable Repeats repeats, StatementStats row, StatementTable<Entry> table) {
        // A run far longer than its row began before the row was reset or evicted.
        if (repeats == null || (row.exact() && repeats.longest > 2 * row.calls())) {
            return null;
        }
        Entry preceding = repeats.precedingKey == 0 ? null : table.get(repeats.precedingKey);
        return new Run(repeats.longest, preceding == null ? null : preceding.key, repeats.site);
    }
}
