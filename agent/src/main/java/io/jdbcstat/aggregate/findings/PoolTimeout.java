package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.stack.CallSiteChooser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Borrowers that gave up. It names those who held the connections, not the victims. */
final class PoolTimeout extends Rule {
    PoolTimeout() {
        super(
                "pool_timeout",
                "Start with the holders: close what leaks, unblock SQL that hangs, and hold a connection only while SQL runs. Enlarge the pool only after that.");
    }

    @Override
    boolean needsRow() {
        return false;
    }

    @Override
    void borrowed(Cases cases, Wait wait, long nowMs) {
        if (wait.timedOut()) {
            Case known = cases.at(wait.holder());
            known.occurred(
                    wait.nanos() / 1e6, (double) wait.nanos(), wait.holder().path(), nowMs);
            known.words = wait.pool() + " timed out. " + wait.holders();
        }
    }

    @Override
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        return new Verdict(
                (of.occurrences == 1 ? "A borrow" : of.occurrences + " borrows") + " from " + of.words.strip(),
                Map.of("timeouts", (double) of.occurrences, "max_wait_time", of.worst),
                of);
    }
}
