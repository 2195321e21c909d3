package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.stack.CallSiteChooser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that holds one connection and asks the same pool for another. Enough of them at once wait for each other. */
final class NestedBorrow extends Rule {
    NestedBorrow() {
        super(
                "nested_borrow",
                "Use the connection that is held, or return it first. Look for a new transaction inside another.");
    }

    @Override
    boolean needsRow() {
        return false;
    }

    @Override
    void borrowed(Cases cases, Wait wait, long nowMs) {
        if (!wait.timedOut()) {
            Case known = cases.at(wait.holder());
            known.occurred(
                    wait.nanos() / 1e6, (double) wait.nanos(), wait.holder().path(), nowMs);
            known.words = wait.pool();
        }
    }

    @Override
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        return new Verdict(
                "Held a connection from " + of.words
                        + " after this statement, and borrowed a second from the same pool.",
                Map.of("max_wait_time", of.worst),
                of);
    }
}
