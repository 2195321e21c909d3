package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.StatementHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's repeats on one thread, since it last began to repeat. {@link LoopDetector} reuses it for others. */
public final class Loop {
    /** A select that ran before a loop, and not inside it. */
    static final class Parent {
        final StatementHandle statement;
        final int unit;
        long rows;

        Parent(Loop earlier) {
            this.statement = earlier.statement;
            this.unit = earlier.lastUnit;
            this.rows = earlier.lastRows;
        }
    }

    StatementHandle statement;
    long repeats;
    long rows;
    long nanos;

    /** Of its last execution; by then the context is the loop's own. */
    Context context;

    /** Some of its executions may not have been seen. */
    public boolean partial;

    /** Nearest first. They are noted when it has repeated enough to matter. */
    List<Parent> parents = List.of();

    boolean inRequest;
    int firstUnit;
    int lastUnit;
    long lastRows;

    /** Positions in the thread's order of executions. */
    long lastAt;

    long establishedAt;

    Loop(Context context) {
        this.statement = context.statement();
        this.context = context;
    }

    public StatementHandle statement() {
        return statement;
    }

    public List<String> path() {
        return context.path;
    }

    /** Whether all of it lay in one transaction, borrow or unbroken run. */
    boolean isInOneUnit() {
        return firstUnit == lastUnit;
    }

    /** The parent whose rows are nearest to the repeats, if they are within these multiples of them. */
    @Nullable
    Parent parentWithRows(double least, double most) {
        Parent best = null;
        for (Parent parent : parents) {
            if (parent.rows >= least * repeats && parent.rows <= most * repeats) {
                best = best == null || mismatch(parent) < mismatch(best) ? parent : best;
            }
        }
        return best;
    }

    private double mismatch(Parent parent) {
        return Math.abs(Math.log((double) parent.rows / repeats));
    }
}
