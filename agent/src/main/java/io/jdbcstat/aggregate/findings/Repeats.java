package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.sql.display.Repetition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's executions since it last began to repeat. {@link LoopDetector} reuses it for others. */
final class Repeats {
    static final int MIN_SELECTS = 10;
    private static final int MIN_WRITES = 20;

    /** MySQL counts two rows for an insert that turns into an update. */
    private static final int MOST_ROWS_OF_ONE_INSERT = 2;

    /** A select that ran before a loop, and not inside it. */
    static final class Earlier {
        final long key;
        final long queryId;
        final int unit;
        long rows;

        Earlier(Repeats select, long rows) {
            this.key = select.statement().key;
            this.queryId = select.statement().queryId;
            this.unit = select.lastUnit;
            this.rows = rows;
        }
    }

    /** Of its last execution; by then the context is the loop's own. */
    Context context;

    long count;
    long rows;
    long lastRows;
    long nanos;
    boolean partial;

    /** Which of a test's calls it ran in. */
    int turn;

    // Positions in the order of executions.
    long firstAt;
    long establishedAt;
    long lastAt;

    int firstUnit;
    int lastUnit;

    /** Statements that take turns have the same number. */
    long loop;

    /** The other statement that it last came after, and how often it came after the same one again. */
    long cameAfter;

    int returns;

    /** Outside a request they are noted when it has repeated enough to matter, nearest first. */
    List<Earlier> earlier = List.of();

    Repeats(Context context) {
        this.context = context;
    }

    void clear() {
        count = 0;
        rows = 0;
        nanos = 0;
        partial = false;
        returns = 0;
        if (!earlier.isEmpty()) {
            earlier = List.of();
        }
    }

    StatementHandle statement() {
        return context.statement();
    }

    boolean isSelect() {
        return statement().kind == StatementKind.SELECT;
    }

    Repetition repetition() {
        StatementHandle statement = statement();
        Repetition known = statement.repetition;
        if (known == null) {
            known = Repetition.of(statement.text);
            statement.repetition = known;
        }
        return known;
    }

    /** Whether it has run often enough to matter, each time for one key. */
    boolean isOneByOne() {
        if (isSelect()) {
            return count >= MIN_SELECTS && repetition() == Repetition.ONE_BY_ONE;
        }
        // The text of an insert is the same for any number of rows.
        boolean manyRows = statement().text.startsWith("insert") && rows > MOST_ROWS_OF_ONE_INSERT * count;
        return statement().kind == StatementKind.WRITE
                && count >= MIN_WRITES
                && !manyRows
                && repetition() == Repetition.ONE_BY_ONE;
    }

    /** Whether all of it lay in one transaction, borrow or unbroken run. */
    boolean isInOneUnit() {
        return firstUnit == lastUnit;
    }

    /** Of these selects, the one whose rows are nearest to the repeats, if they are within these multiples of them. */
    @Nullable
    Earlier withRows(List<Earlier> selects, double least, double most) {
        Earlier best = null;
        for (Earlier select : selects) {
            if (select.rows >= least * count && select.rows <= most * count) {
                best = best == null || mismatch(select) < mismatch(best) ? select : best;
            }
        }
        return best;
    }

    private double mismatch(Earlier select) {
        return Math.abs(Math.log((double) select.rows / count));
    }
}
