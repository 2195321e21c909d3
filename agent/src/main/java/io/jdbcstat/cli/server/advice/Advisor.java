package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.Advice;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.Verdicts;
import io.jdbcstat.cli.server.Verdicts.NotJudged;
import io.jdbcstat.cli.server.advice.IndexChooser.Choice;
import io.jdbcstat.cli.server.plan.Caution;
import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.PlanNode;
import io.jdbcstat.cli.server.plan.Planned;
import io.jdbcstat.cli.server.plan.Planner;
import io.jdbcstat.cli.server.plan.Value;
import io.jdbcstat.stats.Snapshot;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what would help some statements on PostgreSQL. An instance is used once. */
public final class Advisor {
    /** Each takes a second, in which others may queue behind us. */
    private static final int MAX_LOCK_WAITS = 3;

    private final Planner planner;
    private final Snapshot snapshot;
    private final List<Advice> advice = new ArrayList<>();
    private final List<NotJudged> notJudged = new ArrayList<>();

    /** For each plan that got some, the weightiest first. */
    private final List<List<Choice>> choices = new ArrayList<>();

    public Advisor(Planner planner, Snapshot snapshot) {
        this.planner = planner;
        this.snapshot = snapshot;
    }

    public Verdicts advise(List<SeenStatement> statements) throws SQLException {
        IndexChooser chooser = new IndexChooser(planner);
        List<SeenStatement> searching =
                statements.stream().filter(SeenStatement::readsTables).toList();
        int lockWaits = 0;
        for (SeenStatement statement : searching) {
            try {
                if (lockWaits == MAX_LOCK_WAITS) {
                    throw new ServerException("planning stopped, since tables are locked; see activity --server");
                }
                judge(statement, chooser);
            } catch (ServerException refused) {
                lockWaits += Planner.waitedForLock(refused) ? 1 : 0;
                notJudged.add(new NotJudged(statement, refused.line()));
            }
        }
        IndexAdvice words = new IndexAdvice(snapshot, chooser.lacksTrigrams());
        byIndex(chooser).forEach(same -> advice.add(words.of(same)));
        return new Verdicts(advice, searching.size() - notJudged.size(), notJudged);
    }

    /** A statement is judged if one of its plans can be trusted. */
    private void judge(SeenStatement statement, IndexChooser chooser) throws SQLException, ServerException {
        List<Planned> plans = planner.plans(statement);
        List<Planned> trusted = plans.stream()
                .filter(plan -> plan.cautions().stream().noneMatch(Caution::forbidsAdvice))
                .toList();
        if (trusted.isEmpty()) {
            notJudged.add(
                    new NotJudged(statement, plans.get(0).cautions().get(0).text()));
        }
        for (Planned plan : trusted) {
            WrongTypes types = WrongTypes.in(plan, planner);
            List<Choice> indexes = types.defeatAnIndex() ? List.of() : chooser.choose(types.corrected());
            if (!types.conversions().isEmpty() && (types.defeatAnIndex() || !indexes.isEmpty())) {
                advice.add(types.advice());
            }
            if (!indexes.isEmpty()) {
                choices.add(indexes);
            } else if (plan.equals(trusted.get(0)) && !types.defeatAnIndex() && plan.scanIsConfirmed()) {
                withHiddenLiteral(plan).limit(1).forEach(advice::add);
            }
        }
    }

    /** An index that a longer one serves gives way to that. */
    private List<List<Choice>> byIndex(IndexChooser chooser) throws SQLException {
        List<NewIndex> longestFirst = choices.stream()
                .flatMap(List::stream)
                .map(Choice::index)
                .sorted(Comparator.comparingInt(index -> -index.keys().size()))
                .toList();
        Map<String, List<Choice>> byIndex = new LinkedHashMap<>();
        for (List<Choice> ofOnePlan : choices) {
            List<NewIndex> serving = ofOnePlan.stream()
                    .map(choice -> longestFirst.stream()
                            .filter(choice.index()::isServedBy)
                            .findFirst()
                            .orElseThrow())
                    .toList();
            List<Choice> merged;
            try {
                merged = chooser.replaced(ofOnePlan, serving);
            } catch (ServerException cannotBeProvenAgain) {
                merged = ofOnePlan;
            }
            merged.forEach(choice -> byIndex.computeIfAbsent(choice.index().title(), first -> new ArrayList<>())
                    .add(choice));
        }
        return List.copyOf(byIndex.values());
    }

    /** For {@code doc ->> 'code' = ?} the index needs the literal, which we never have. */
    private static Stream<Advice> withHiddenLiteral(Planned plan) {
        return plan.root().scansOfLargeTables().stream()
                .filter(scan -> scan.is("Seq Scan")
                        && scan.rows()
                                <= Search.FEW
                                        * Objects.requireNonNull(scan.table()).rows()
                        && plan.cautions().isEmpty())
                .flatMap(scan -> scan.filter().stream()
                        .flatMap(condition -> Stream.ofNullable(condition.comparison()))
                        .filter(comparison -> comparison.operator().matches("=|@@")
                                && !comparison.right().names(scan.alias())
                                && hasOnlyLiterals(comparison.left(), scan, plan))
                        .map(comparison -> IndexAdvice.withoutDdl(scan, comparison.left(), plan.statement())));
    }

    private static boolean hasOnlyLiterals(Condition operand, PlanNode scan, Planned plan) {
        List<Value> values = plan.sql().parameters();
        return operand.namesOnly(scan.alias())
                && !operand.parameters().isEmpty()
                && operand.parameters().stream()
                        .allMatch(number -> number >= 1
                                && number <= values.size()
                                && values.get(number - 1).isLiteral());
    }
}
