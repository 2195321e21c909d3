package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells every rule what happens, and collects their verdicts. */
public final class Findings {
    private static final int MIN_CASES = 1000;

    private final List<Rule> rules = List.of(
            new NPlusOne(),
            new UnbatchedWrites(),
            new LiteralsNotBinds(),
            new IdleInTransaction(),
            new SmallFetchSize(),
            new PoolTimeout(),
            new NestedBorrow());

    /** In the order of the rules. */
    private final List<Cases> cases = new ArrayList<>();

    private final Tables tables;

    /** Time must not choose among the loops that the gate compares. They go only with their endpoints. */
    private final Predicate<Case> gated;

    public Findings(Tables tables) {
        this.tables = tables;
        this.gated = new Predicate<>() {
            @Override
            public boolean test(Case known) {
                return tables.holdsTests() && known.endpoint != null && tables.hasEndpoint(known.endpoint);
            }
        };
        clear();
    }

    /** A copy that can be told of what has not ended yet, without that counting twice. */
    public Findings draft() {
        Findings draft = new Findings(tables);
        for (int i = 0; i < rules.size(); i++) {
            draft.cases.set(i, cases.get(i).copy());
        }
        return draft;
    }

    public void executed(StatementHandle statement, Detail detail, @Nullable String endpoint) {
        for (int i = 0; i < rules.size(); i++) {
            rules.get(i).executed(cases.get(i), statement, detail, endpoint, tables.nowMs);
        }
    }

    public void loopEnded(Loop loop, Place place) {
        for (int i = 0; i < rules.size(); i++) {
            rules.get(i).loopEnded(cases.get(i), loop, place, tables.nowMs);
        }
    }

    /** {@code inside}: a stack from within the gap, which then has not ended yet; else null. */
    public void idled(Place after, long nanos, @Nullable List<String> inside) {
        for (int i = 0; i < rules.size(); i++) {
            rules.get(i).idled(cases.get(i), after, nanos, inside, tables.nowMs);
        }
    }

    public void borrowed(Wait wait) {
        for (int i = 0; i < rules.size(); i++) {
            rules.get(i).borrowed(cases.get(i), wait, tables.nowMs);
        }
    }

    /** The costliest first, but one that occurred once or long ago sinks. */
    public List<Finding> judge(CallSiteChooser chooser) {
        List<Finding> found = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            List<Finding> ofRule = new ArrayList<>();
            for (Case known : cases.get(i).all()) {
                StatementRow row = tables.statements.get(Keys.ofStatement(known.key));
                Finding finding = row == null && rule.needsRow() ? null : findingOf(rule, known, row, chooser);
                if (finding != null) {
                    ofRule.add(finding);
                }
            }
            found.addAll(OneCause.join(ofRule, rule));
        }
        found.sort(Finding.ranking(Instant.ofEpochMilli(tables.nowMs)));
        return List.copyOf(found);
    }

    private static @Nullable Finding findingOf(
            Rule rule, Case known, @Nullable StatementRow row, CallSiteChooser chooser) {
        Rule.Verdict verdict = known.lastSeenMs == 0 ? null : rule.judge(known, row, chooser);
        Finding saved = known.saved;
        if (verdict == null) {
            return saved;
        }
        List<String> path = known.path.isEmpty() && row != null && rule.needsRow() ? row.mainPath() : known.path;
        List<String> stack = known.stack.isEmpty() ? path : known.stack;
        // A rule that reads the row has the saved figures already.
        Finding earlier = rule.isPerStatement() ? null : saved;
        return new Finding(
                rule.kind,
                known.key,
                known.query,
                chooser.siteOf(stack),
                verdict.message(),
                rule.cure,
                known.precedingQueryId,
                Collections.unmodifiableMap(new TreeMap<>(verdict.evidence())),
                known.endpoint,
                verdict.occurrences() + (earlier == null ? 0 : earlier.occurrences()),
                verdict.totalTime() + (earlier == null ? 0 : earlier.totalTime()),
                Instant.ofEpochMilli(known.lastSeenMs),
                stack);
    }

    public void restore(Finding saved) {
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (rule.kind.equals(saved.kind()) && (!rule.needsRow() || tables.hasStatement(saved.key()))) {
                Cases own = cases.get(i);
                Case known = rule.isPerStatement()
                        ? own.ofStatement(Keys.ofStatement(saved.key()))
                        : own.at(saved.key(), saved.query(), saved.endpoint());
                (known != null ? known : own.addForStatement(saved.key(), saved.query(), saved.endpoint())).saved =
                        saved;
            }
        }
    }

    /** Drops the cases of statements that have left the table. */
    public void forgetRowless() {
        for (int i = 0; i < rules.size(); i++) {
            if (rules.get(i).needsRow()) {
                cases.get(i).removeIf(known -> !tables.hasStatement(known.key));
            }
        }
    }

    public void clear() {
        cases.clear();
        for (int i = 0; i < rules.size(); i++) {
            cases.add(
                    new Cases(Math.max(MIN_CASES, tables.max / 2), rules.get(i).isAboutLoops() ? gated : null));
        }
    }

    public long bytes() {
        long bytes = 0;
        for (Cases own : cases) {
            bytes += own.bytes();
        }
        return bytes;
    }
}
