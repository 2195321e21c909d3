package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.IdleGap;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Stacks;
import io.jdbcstat.snapshot.Finding;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.table.Row;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row, with its link to the application's side and what the aggregator steers it by. */
final class Entry extends Row {
    private static final int RECENT = 16;
    private static final int RECENT_BYTES = RECENT * 68;
    private static final long LONG_GAP_NANOS = 100_000_000;

    final Series.Kind kind;

    /** Null for a restored row that has not run yet. */
    @Nullable
    Series series;

    private boolean retired;
    private @Nullable Entry foldedInto;

    /** It is on the list of the rows that ran in this window. */
    boolean active;

    double windowCalls;

    /** The part of {@link #windowCalls} that the table's usage has. */
    double windowCallsUsed;

    long lastNanos;
    double lastFailureNanos = -1;
    long failedAt;

    // See RateController.
    boolean thinned;
    int streak;
    long streakWindow;
    double rate;
    long earlierNanos;

    long longestGapNanos;
    long longGaps;

    @Nullable
    StackTraceElement longestGapSite;

    List<Finding> savedFindings = List.of();

    private @Nullable Sample @Nullable [] recent;
    private int remembered;

    Entry(Series.Kind kind, StatementKey key, String query, long nowMs) {
        super(key, query, nowMs);
        this.kind = kind;
    }

    /** The row that now has this one's figures; null after a reset. */
    @Nullable
    Entry heir() {
        return !retired ? this : foldedInto == null ? null : foldedInto.heir();
    }

    boolean isRetired() {
        return retired;
    }

    /** Keeps an ordinary sample, to stand for executions that were only counted. */
    void remember(Sample sample) {
        if (recent == null) {
            recent = new Sample[RECENT];
        }
        recent[remembered++ & (RECENT - 1)] = sample;
    }

    /** Adds executions that were only counted, as being like the recent ones. */
    void addCounted(long calls, long fallbackNanos) {
        markEstimated(0);
        if (recent == null) {
            addResults(calls * meanRows(), 0);
            addCalls((double) calls, meanNanos() > 0 ? meanNanos() : Math.max(0, fallbackNanos));
            return;
        }
        int models = recent[RECENT - 1] != null ? RECENT : remembered;
        for (int i = 0; i < models; i++) {
            // Whole numbers, so that calls stay exact; the remainder goes to the newest.
            long share = calls / models + (i < calls % models ? 1 : 0);
            Sample model = Objects.requireNonNull(recent[(remembered - 1 - i) & (RECENT - 1)]);
            addCalls((double) share, (double) model.elapsedNanos);
            addResults((double) share * model.rows, (double) share * model.fetchNanos);
            addBatchEntries(model.detail == null ? 0 : (double) share * model.detail.batchEntries);
        }
    }

    void addGap(IdleGap gap) {
        addIdle(gap.nanos, gap.site == null ? null : Stacks.render(gap.site));
        if (gap.nanos >= LONG_GAP_NANOS) {
            longGaps++;
        }
        if (gap.nanos > longestGapNanos) {
            longestGapNanos = gap.nanos;
            longestGapSite = gap.site;
        }
    }

    @Override
    public void retire(@Nullable Row heir) {
        super.retire(heir);
        retired = true;
        foldedInto = (Entry) heir;
        recent = null;
        if (series != null) {
            series.forgetRow();
            series = null;
        }
    }

    @Override
    public long bytes() {
        return super.bytes() + (recent == null ? 0 : RECENT_BYTES);
    }
}
