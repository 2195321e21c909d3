package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.CallSiteChooser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A write that is sent many times, one by one. */
final class UnbatchedWrites extends Rule {
    UnbatchedWrites() {
        super("unbatched_writes", "Use addBatch and executeBatch, or set the ORM's JDBC batch size.");
    }

    @Override
    boolean isAboutLoops() {
        return true;
    }

    @Override
    void loopEnded(Cases cases, Loop loop, Place place, long nowMs) {
        if (loop.statement().kind == StatementKind.WRITE) {
            Case known = cases.at(place);
            if (known.occurred((double) loop.repeats(), (double) loop.nanos(), place.path(), nowMs)) {
                known.partial = loop.partial();
                known.words = loop.aboutOthers();
            }
        }
    }

    @Override
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        return new Verdict(
                "Sent " + of.times() + ", one by one, in " + unitOf(of) + "." + of.words,
                Map.of("max_repeats", of.worst),
                of);
    }
}
