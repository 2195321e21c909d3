package io.jdbcstat.analysis;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.snapshot.Histogram;
import io.jdbcstat.snapshot.Snapshot;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.StatementStats;
import io.jdbcstat.snapshot.Timing;
import io.jdbcstat.snapshot.WindowRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the rows gained between two snapshots of one run.
 *
 * <p>A row that was reset or evicted in between has started again, so all of it is gain. An eviction also moves the
 * row's past into {@code <other>}, where it must not look like new work.
 */
final class Subtraction {
    /** Weights are fractions, so equal sums may differ by a rounding error. No real sample weighs under 1. */
    private static final double ROUNDING = 0.01;

    private Subtraction() {}

    static PeriodRow whole(StatementStats row) {
        WindowRow gain = new WindowRow(
                row.key(),
                row.exec().count(),
                row.samples(),
                row.errors(),
                row.rows(),
                row.exec().total(),
                row.totalFetchTime(),
                row.execHistogram());
        return new PeriodRow(
                row, gain, row.exact(), row.callsVariance(), row.exec().stddev());
    }

    static List<PeriodRow> gains(Snapshot earlier, Snapshot later) {
        Map<StatementKey, StatementStats> unmatched = new HashMap<>();
        earlier.statements().forEach(row -> unmatched.put(row.key(), row));
        List<PeriodRow> gains = new ArrayList<>();
        StatementStats other = null;
        for (StatementStats row : later.statements()) {
            StatementStats past = unmatched.get(row.key());
            if (row.key().equals(StatementKey.OTHER)) {
                other = row;
            } else if (past != null && grewFrom(past, row)) {
                unmatched.remove(row.key());
                gains.add(minus(row, past));
            } else {
                gains.add(whole(row));
            }
        }
        if (other != null) {
            boolean evicted = later.info().dealloc() > earlier.info().dealloc();
            gains.add(gainOfOther(other, unmatched, evicted));
        }
        gains.removeIf(row -> row.calls() < ROUNDING && row.gain().rows() < ROUNDING);
        return List.copyOf(gains);
    }

    /** Whether a part of a row that is not exact as a whole was counted in full. */
    static boolean nothingSkipped(StatementStats row, WindowRow part) {
        // A row that is inexact although its calls equal its samples has lost executions at a time unknown.
        return row.exec().count() - row.samples() > ROUNDING && Math.abs(part.calls() - part.samples()) < ROUNDING;
    }

    private static boolean grewFrom(StatementStats past, StatementStats row) {
        return past.statsSince().equals(row.statsSince()) && past.samples() <= row.samples();
    }

    private static PeriodRow gainOfOther(
            StatementStats other, Map<StatementKey, StatementStats> unmatched, boolean evicted) {
        return unmatched.values().stream()
                .filter(past -> past.key().equals(StatementKey.OTHER) ? evicted || grewFrom(past, other) : evicted)
                .map(Sums::asOther)
                .reduce(Sums::of)
                .map(past -> minus(other, past))
                .orElseGet(() -> whole(other));
    }

    /** Never negative, which {@code <other>} could be when one row was reset while others were evicted. */
    private static PeriodRow minus(StatementStats row, StatementStats past) {
        Timing now = row.exec();
        WindowRow gain = new WindowRow(
                row.key(),
                Math.max(0, now.count() - past.exec().count()),
                Math.max(0, row.samples() - past.samples()),
                Math.max(0, row.errors() - past.errors()),
                Math.max(0, row.rows() - past.rows()),
                Math.max(0, now.total() - past.exec().total()),
                Math.max(0, row.totalFetchTime() - past.totalFetchTime()),
                minus(row.execHistogram(), past.execHistogram()));
        return new PeriodRow(
                row,
                gain,
                row.exact() || nothingSkipped(row, gain),
                Math.max(0, row.callsVariance() - past.callsVariance()),
                spread(now, past.exec(), gain));
    }

    /** {@link Timing#plus}, solved for the second part. */
    private static double spread(Timing whole, Timing past, WindowRow gain) {
        if (gain.calls() < ROUNDING) {
            return 0;
        }
        double apart = gain.totalExecTime() / gain.calls() - past.mean();
        double between = apart * apart * past.count() * gain.calls() / whole.count();
        return Math.sqrt(Math.max(0, whole.squaredDeviations() - past.squaredDeviations() - between) / gain.calls());
    }

    /** Null when {@code past} is no part of {@code whole}. */
    private static @Nullable Histogram minus(Histogram whole, Histogram past) {
        Store rest = new UnboundedSizeDenseStore();
        int pastBin = 0;
        for (int bin = 0; bin < whole.size(); bin++) {
            double count = whole.count(bin);
            if (pastBin < past.size() && past.index(pastBin) == whole.index(bin)) {
                count -= past.count(pastBin++);
            }
            if (count < -ROUNDING) {
                return null;
            }
            if (count > ROUNDING) {
                rest.add(whole.index(bin), count);
            }
        }
        return pastBin == past.size() ? Histogram.of(rest) : null;
    }
}
