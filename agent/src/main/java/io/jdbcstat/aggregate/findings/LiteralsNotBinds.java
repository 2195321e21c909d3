package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Figure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement whose values are written into its text. */
final class LiteralsNotBinds extends Rule {
    private static final int MIN_CALLS = 20;

    /** Of the 64 classes that sets of literals are hashed into. */
    private static final int MIN_CLASSES = 12;

    LiteralsNotBinds() {
        super(
                "literals_not_binds",
                "Use a PreparedStatement with ? markers, so that the server can reuse its plan and values stay data.");
    }

    @Override
    boolean isPerStatement() {
        return true;
    }

    @Override
    void executed(Cases cases, StatementHandle statement, Detail detail, @Nullable String endpoint, long nowMs) {
        if (detail.literals != 0 && statement.kind != StatementKind.UTILITY) {
            Case known = caseOfStatement(cases, statement, endpoint);
            known.bits |= detail.literals;
            known.lastSeenMs = nowMs;
        }
    }

    @Override
    @Nullable
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        int classes = Long.bitCount(of.bits);
        if (row == null
                || classes < MIN_CLASSES
                || Math.max(row.get(Figure.CALLS), row.get(Figure.BATCH_ENTRIES)) < MIN_CALLS) {
            return null;
        }
        return new Verdict(
                "Sent with at least " + classes + " different sets of values written into its text.",
                Map.of("distinct_texts_at_least", (double) classes),
                Math.round(row.get(Figure.CALLS)),
                row.get(Figure.EXEC_TIME));
    }
}
