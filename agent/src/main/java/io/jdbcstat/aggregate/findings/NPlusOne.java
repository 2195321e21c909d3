package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.CallSiteChooser;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A select that runs once for each row of another, or in a request simply again and again. */
final class NPlusOne extends Rule {
    /** A parent has at least this many rows for each repeat. It may have many more, when they share their children. */
    static final double LEAST_ROWS = 0.25;

    /** Across transactions and outside a request, the rows are the only evidence, and must match more closely. */
    private static final double LEAST_ROWS_ACROSS_UNITS = 0.75;

    private static final double MOST_ROWS_ACROSS_UNITS = 2;

    /** A select that returns this many rows a call is a batch or a page, unless it runs once for each row of a parent. */
    private static final int BULK_ROWS = 5;

    private static final List<String> SEQUENCES = List.of("nextval", "next value for", "currval", "last_insert_");
    private static final List<String> LISTS = List.of(" in (", " in(", "any(", "any (", "array_contains");
    private static final List<String> PAGES = List.of(" limit ", " offset ", " fetch first ", " fetch next ", " top ");

    NPlusOne() {
        super(
                "n_plus_one",
                "Fetch the rows in one query: a join, an IN list, or the ORM's fetch join or batch fetching.");
    }

    @Override
    void loopEnded(Cases cases, Loop loop, Place place, long nowMs) {
        if (loop.statement.kind != StatementKind.SELECT || isBulk(loop)) {
            return;
        }
        Loop.Parent parent = parentOf(loop);
        if (parent != null || loop.inRequest) {
            Case known = cases.at(place);
            if (known.occurred((double) loop.repeats, (double) loop.nanos, place.path(), nowMs)) {
                known.partial = loop.partial;
                known.precedingQueryId = parent == null ? null : parent.statement.queryId;
                known.words = (loop.inRequest || loop.isInOneUnit() ? unitOf(known) : "a row on one thread")
                        + (parent == null ? "" : after(parent, loop));
            }
        }
    }

    private static String after(Loop.Parent parent, Loop loop) {
        return ", after a select that returned " + parent.rows + (parent.rows == 1 ? " row" : " rows")
                + ((double) parent.rows < LEAST_ROWS * (double) loop.repeats ? " and so may not be the cause" : "");
    }

    private static Loop.@Nullable Parent parentOf(Loop loop) {
        if (loop.inRequest) {
            return loop.parentWithRows(LEAST_ROWS, Double.MAX_VALUE);
        }
        Loop.Parent matching = loop.parentWithRows(LEAST_ROWS_ACROSS_UNITS, MOST_ROWS_ACROSS_UNITS);
        if (matching != null || !loop.isInOneUnit()) {
            return matching;
        }
        Loop.Parent largest = null;
        for (Loop.Parent parent : loop.parents) {
            if (parent.unit == loop.firstUnit && (largest == null || parent.rows > largest.rows)) {
                largest = parent;
            }
        }
        return largest;
    }

    /** Work that is already done in bulk: a sequence's blocks, batch fetches and pages. */
    private static boolean isBulk(Loop loop) {
        String text = loop.statement.text;
        if (containsAny(text, SEQUENCES)) {
            return true;
        }
        boolean manyRows = loop.rows >= (containsAny(text, PAGES) ? 2 : BULK_ROWS) * loop.repeats;
        boolean batchOfKeys = containsAny(text, LISTS)
                && (loop.rows >= 2 * loop.repeats || loop.parentWithRows(2, Double.MAX_VALUE) != null);
        return (manyRows || batchOfKeys) && loop.parentWithRows(0.8, 1.5) == null;
    }

    private static boolean containsAny(String text, List<String> parts) {
        return parts.stream().anyMatch(text::contains);
    }

    @Override
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        return new Verdict("Ran " + of.times() + " in " + of.words + ".", Map.of("max_repeats", of.worst), of);
    }
}
