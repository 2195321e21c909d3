package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement in two periods. The figures for one call are null unless it ran in both.
 *
 * @param time milliseconds of execution for each second observed
 * @param calls for each second observed
 * @param errors failures as a share of calls
 */
public record StatementDiff(
        @Nullable PeriodRow before,
        @Nullable PeriodRow after,
        Change time,
        Change calls,
        @Nullable Change mean,
        @Nullable Change p99,
        @Nullable Change rowsPerCall,
        @Nullable Change errors) {

    /** What became of a statement. */
    public enum Status {
        NEW,
        GONE,
        CHANGED,
        /** Every figure is within the noise. */
        NOISE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static StatementDiff of(Period before, @Nullable PeriodRow a, Period after, @Nullable PeriodRow b) {
        Change time = Noise.timeRate(before, listOf(a), after, listOf(b));
        if (a == null || b == null) {
            Change calls = new Change(
                    a == null ? 0 : before.perSecond(a.calls()), b == null ? 0 : after.perSecond(b.calls()), true);
            return new StatementDiff(a, b, time, calls, null, null, null, null);
        }
        Change calls = Noise.callRate(before, a, after, b);
        Change mean = Noise.mean(a, b);
        return new StatementDiff(
                a,
                b,
                time.explainedBy(calls, mean),
                calls,
                mean,
                Noise.p99(a, b),
                Noise.rowsPerCall(a, b),
                Noise.errorShare(a, b));
    }

    /** The later side where there is one. */
    public StatementStats statement() {
        return Objects.requireNonNull(after != null ? after : before).statement();
    }

    public Status status() {
        if (before == null || after == null) {
            return before == null ? Status.NEW : Status.GONE;
        }
        boolean noise = Stream.of(time, calls, mean, p99, rowsPerCall, errors)
                .allMatch(change -> change == null || change.noise());
        return noise ? Status.NOISE : Status.CHANGED;
    }

    public boolean exact() {
        return (before == null || before.exact()) && (after == null || after.exact());
    }

    private static List<PeriodRow> listOf(@Nullable PeriodRow row) {
        return row == null ? List.of() : List.of(row);
    }
}
