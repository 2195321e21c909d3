package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.CallSiteChooser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A select that runs again and again, each time for one key. */
final class NPlusOne extends Rule {
    NPlusOne() {
        super(
                "n_plus_one",
                "Fetch the rows in one query: a join, an IN list, or the ORM's fetch join or batch fetching.");
    }

    @Override
    boolean isAboutLoops() {
        return true;
    }

    @Override
    void loopEnded(Cases cases, Loop loop, Place place, long nowMs) {
        if (loop.statement().kind != StatementKind.SELECT) {
            return;
        }
        Case known = cases.at(place);
        if (known.occurred((double) loop.repeats(), (double) loop.nanos(), place.path(), nowMs)) {
            Loop.Parent parent = loop.parent();
            known.partial = loop.partial();
            known.precedingQueryId = parent == null ? null : parent.queryId();
            known.words = (loop.inOneUnit() ? unitOf(known) : "a row on one thread")
                    + (parent == null ? "" : after(parent, loop)) + "." + loop.aboutOthers();
        }
    }

    private static String after(Loop.Parent parent, Loop loop) {
        boolean tooFew = (double) parent.rows() < LoopJudge.LEAST_ROWS * (double) loop.repeats();
        return ", after a select that returned " + parent.rows() + (parent.rows() == 1 ? " row" : " rows")
                + (tooFew ? " and so may not be the cause" : "");
    }

    @Override
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        return new Verdict("Ran " + of.times() + " in " + of.words, Map.of("max_repeats", of.worst), of);
    }
}
