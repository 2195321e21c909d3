package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One kind of finding. It is told what happens, keeps what it needs in its {@link Cases}, and judges each case when
 * someone reads. A new kind is a subclass and a line in {@link Findings}.
 */
abstract class Rule {
    /** What to say of a case that deserves a finding. */
    record Verdict(String message, Map<String, Double> evidence, long occurrences, double totalTime) {
        Verdict(String message, Map<String, Double> evidence, Case of) {
            this(message, evidence, Math.max(1, of.occurrences), of.totalMs);
        }
    }

    final String kind;
    final String cure;

    Rule(String kind, String cure) {
        this.kind = kind;
        this.cure = cure;
    }

    /** Null if there is nothing to report. {@code row} is null if the statement has none. */
    abstract @Nullable Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser);

    /** Whether it is about a statement, and so goes when that statement's row does. */
    boolean needsRow() {
        return true;
    }

    /** Whether a statement has one case, and not one in each endpoint. */
    boolean isPerStatement() {
        return false;
    }

    /** Whether its cases rest on counts alone, so that the gate compares them. */
    boolean isAboutLoops() {
        return false;
    }

    /** What findings with one cause have in common; empty if this one stands alone. */
    List<String> causeOf(Finding finding) {
        if (!needsRow() || finding.stack().isEmpty()) {
            return List.of();
        }
        if (isPerStatement()) {
            return List.of(Objects.toString(finding.callSite()));
        }
        // The whole stack, since two loops may send their statements through one helper.
        List<String> cause = new ArrayList<>(finding.stack());
        cause.add(Objects.toString(finding.endpoint()));
        return cause;
    }

    /** An execution that has a fetch size or literals. */
    void executed(Cases cases, StatementHandle statement, Detail detail, @Nullable String endpoint, long nowMs) {}

    void loopEnded(Cases cases, Loop loop, Place place, long nowMs) {}

    /** @param inside a stack from within the gap, which then has not ended yet; else null */
    void idled(Cases cases, Place after, long nanos, @Nullable List<String> inside, long nowMs) {}

    void borrowed(Cases cases, Wait wait, long nowMs) {}

    static Case caseOfStatement(Cases cases, StatementHandle handle, @Nullable String endpoint) {
        Case known = cases.ofStatement(handle.key);
        return known != null ? known : cases.addForStatement(handle.statementKey(), handle.text, endpoint);
    }

    static String unitOf(Case of) {
        return of.endpoint == null ? "one unit of work" : "one request";
    }
}
