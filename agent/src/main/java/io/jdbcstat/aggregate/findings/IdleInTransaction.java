package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Figure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transaction that stays open while the application does something else. */
final class IdleInTransaction extends Rule {
    private static final double LONG_GAP_MS = 100;
    private static final double ONE_GAP_MS = 1000;
    private static final double FEW_GAPS_MS = 500;
    private static final int MIN_LONG_GAPS = 3;
    private static final double MIN_MEAN_IDLE_MS = 10;

    IdleInTransaction() {
        super(
                "idle_in_transaction",
                "Commit before slow work such as a remote call, or move that work out of the transaction.");
    }

    @Override
    void idled(Cases cases, Place after, long nanos, @Nullable List<String> inside, long nowMs) {
        double ms = nanos / 1e6;
        if (inside != null && (ms >= LONG_GAP_MS || !inside.isEmpty())) {
            Case known = cases.at(after);
            if ((known.seen(ms, after.path(), nowMs) || known.stack.isEmpty()) && !inside.isEmpty()) {
                known.stack = inside;
            }
        } else if (ms >= LONG_GAP_MS) {
            cases.at(after).occurred(ms, (double) nanos, after.path(), nowMs);
        }
    }

    @Override
    @Nullable
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        // A pause of the JVM or the loading of classes also makes a gap, but rarely.
        boolean habit = row != null
                && (row.mean(Figure.IDLE_TIME) >= MIN_MEAN_IDLE_MS || (of.endpoint != null && of.occurrences >= 10))
                && (of.occurrences >= MIN_LONG_GAPS || of.worst >= FEW_GAPS_MS);
        if (row == null || !(habit || of.worst >= ONE_GAP_MS)) {
            return null;
        }
        // The finding's own line is the one that ran in the gap, if that was seen.
        String sentAt = of.stack.isEmpty() ? null : chooser.siteOf(of.path);
        return new Verdict(
                "The transaction stayed open and idle for up to " + Math.round(of.worst) + " ms after this statement"
                        + (sentAt == null ? "." : ", which was sent at " + sentAt + "."),
                Map.of("longest_gap", of.worst, "idle_in_transaction_time", row.get(Figure.IDLE_TIME)),
                Math.max(1, of.occurrences),
                Math.max(of.totalMs, of.worst));
    }
}
