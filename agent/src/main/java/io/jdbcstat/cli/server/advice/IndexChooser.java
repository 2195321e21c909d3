package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.Advice.Proof;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.plan.Catalog;
import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.Planned;
import io.jdbcstat.cli.server.plan.Planner;
import io.jdbcstat.show.text.Units;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the indexes for one plan: by trial where HypoPG is there, and else by the planner's estimates. */
final class IndexChooser {
    /** A plan that costs less is as good as a few lookups. */
    static final double LEAST_COST = 100;

    /** An index must halve the cost of a scan, and do far more to be worth having beside one that is in use. */
    private static final double GAIN_OVER_SCAN = 2;

    private static final double GAIN_OVER_INDEX = 10;

    /** One of several is dropped if the plan costs no more than this much of the best without it. */
    private static final double NEARLY = 1.25;

    private static final Pattern FUNCTION = Pattern.compile("(" + Condition.NAME + ")\\(");
    private static final Pattern CONVERSION = Pattern.compile("::(?!text\\b)");

    /**
     * An index for one statement.
     *
     * @param proof with all that were chosen for that plan; null if unproven
     * @param evidence what it rests on, in a sentence
     */
    record Choice(NewIndex index, Planned plan, @Nullable Proof proof, String evidence) {}

    private final Planner planner;
    private final Catalog catalog;
    private final @Nullable String hypopg;
    private final @Nullable String trigrams;

    IndexChooser(Planner planner) throws SQLException {
        this.planner = planner;
        this.catalog = planner.catalog();
        this.hypopg = catalog.mayCall("hypopg_create_index") ? catalog.schemaOf("hypopg") : null;
        this.trigrams = catalog.schemaOf("pg_trgm");
    }

    boolean lacksTrigrams() {
        return trigrams == null;
    }

    List<Choice> choose(Planned plan) throws SQLException, ServerException {
        String trigramClass = (trigrams == null ? "" : trigrams + ".") + NewIndex.TRIGRAM_CLASS;
        Double rows = plan.statement().rowsPerCall();
        List<Search> searches = plan.root().scansOfLargeTables().stream()
                .map(scan -> new Search(plan.root(), scan, trigramClass))
                .filter(search ->
                        rows == null || rows <= Search.FEW * search.table().rootRows())
                .toList();
        if (plan.root().cost() < LEAST_COST) {
            return List.of();
        }
        List<Choice> choices = new ArrayList<>(hypopg == null ? List.of() : byTrial(plan, searches));
        for (Search search : searches) {
            if (search.scan().isFullScan()
                    && choices.stream()
                            .noneMatch(choice -> choice.index
                                    .table()
                                    .root()
                                    .equals(search.table().root()))) {
                choices.addAll(byEstimate(plan, search));
            }
        }
        return choices;
    }

    /** The same choices for one plan, after others have taken the place of their indexes. */
    List<Choice> replaced(List<Choice> choices, List<NewIndex> indexes) throws SQLException, ServerException {
        Choice first = choices.get(0);
        if (choices.stream().map(Choice::index).toList().equals(indexes)) {
            return choices;
        }
        Proof proof = first.proof == null ? null : new Proof(first.plan.root().cost(), trial(first.plan, indexes).cost);
        List<Choice> replaced = new ArrayList<>();
        for (int i = 0; i < choices.size(); i++) {
            Choice old = choices.get(i);
            replaced.add(
                    proof == null || old.proof == null
                            ? new Choice(indexes.get(i), old.plan, null, old.evidence)
                            : proven(indexes.get(i), old.plan, proof, indexes.size()));
        }
        return replaced;
    }

    private record Outcome(double cost, List<NewIndex> used) {}

    private List<Choice> byTrial(Planned plan, List<Search> searches) throws SQLException, ServerException {
        List<NewIndex> candidates = new ArrayList<>();
        for (Search search : searches) {
            for (NewIndex index : search.candidates()) {
                if (candidates.stream().noneMatch(known -> known.title().equals(index.title()))
                        && canBeMade(plan, index)) {
                    candidates.add(index);
                }
            }
        }
        if (candidates.isEmpty()) {
            return List.of();
        }
        Outcome best = trial(plan, candidates);
        Outcome kept = best;
        // The longest first, since a shorter one that does nearly as well is the better advice.
        candidates.sort((one, other) -> other.keys().size() - one.keys().size());
        for (NewIndex index : List.copyOf(candidates)) {
            List<NewIndex> rest =
                    candidates.stream().filter(other -> !other.equals(index)).toList();
            Outcome without = kept.used.contains(index) && !rest.isEmpty() ? trial(plan, rest) : null;
            if (without != null && without.cost <= NEARLY * best.cost) {
                kept = without;
                candidates.remove(index);
            }
        }
        List<NewIndex> used = kept.used;
        boolean replacesScan = searches.stream()
                .anyMatch(search -> search.scan().isFullScan()
                        && used.stream()
                                .anyMatch(index -> index.table()
                                        .root()
                                        .equals(search.table().root())));
        Proof proof = new Proof(plan.root().cost(), kept.cost);
        return proof.costBefore() < proof.costAfter() * (replacesScan ? GAIN_OVER_SCAN : GAIN_OVER_INDEX)
                ? List.of()
                : used.stream()
                        .map(index -> proven(index, plan, proof, used.size()))
                        .toList();
    }

    private static Choice proven(NewIndex index, Planned plan, Proof proof, int indexes) {
        return new Choice(
                index,
                plan,
                proof,
                "Proven with HypoPG: the cost falls from " + Units.number(proof.costBefore()) + " to "
                        + Units.number(proof.costAfter())
                        + (indexes > 1 ? ", together with the other advice for that statement." : "."));
    }

    private Outcome trial(Planned plan, List<NewIndex> indexes) throws SQLException, ServerException {
        List<String> ddl = new ArrayList<>();
        List<NewIndex> owners = new ArrayList<>();
        for (NewIndex index : indexes) {
            for (String each : index.isGin() ? List.<String>of() : index.ddlToSuppose()) {
                ddl.add(each);
                owners.add(index);
            }
        }
        Planner.Trial trial = planner.suppose(plan, String.valueOf(hypopg), ddl);
        return new Outcome(
                trial.cost(), trial.used().stream().map(owners::get).distinct().toList());
    }

    /** The indexes that no trial can judge. */
    private List<Choice> byEstimate(Planned plan, Search search) throws SQLException {
        List<NewIndex> indexes = search.likely().stream()
                .filter(index -> hypopg == null || index.isGin())
                .toList();
        String evidence = hypopg == null ? howToProve() : "";
        if (indexes.isEmpty() && valuesAreRare(plan, search)) {
            indexes = search.ifFewRowsAreWanted();
            evidence = "Unproven: the planner cannot know that the application's values are rare, but the server counts"
                    + " the blocks of a whole scan, for " + Units.number(rowsPerCall(plan)) + " rows a call.";
        }
        List<Choice> choices = new ArrayList<>();
        for (NewIndex index : indexes) {
            if (!index.exists() && canBeMade(plan, index)) {
                choices.add(new Choice(
                        index,
                        plan,
                        null,
                        index.isGin()
                                ? "Unproven, since HypoPG has no GIN indexes: create it on a copy, and run EXPLAIN there."
                                : evidence));
            }
        }
        return choices;
    }

    /** A generic plan expects an average value, and a third of the rows from an open range. We know the real rows. */
    private static boolean valuesAreRare(Planned plan, Search search) {
        return plan.scanIsConfirmed()
                && plan.root().all().noneMatch(node -> node.is("Aggregate", "Limit", "Unique", "Group", "SetOp"))
                && rowsPerCall(plan) <= Search.FEW * search.table().rows()
                && rowsPerCall(plan) < plan.expectedRows() / 2;
    }

    private static double rowsPerCall(Planned plan) {
        Double rows = plan.statement().rowsPerCall();
        return rows == null ? Double.POSITIVE_INFINITY : rows;
    }

    private String howToProve() throws SQLException {
        if (catalog.schemaOf("hypopg") != null) {
            return "Unproven. To prove it, GRANT this role USAGE on HypoPG's schema and EXECUTE on its functions.";
        }
        return "Unproven. To prove it, " + (catalog.offers("hypopg") ? "" : "install HypoPG on the server, ")
                + "run CREATE EXTENSION hypopg; in this database, and advise again.";
    }

    /** An expression must be immutable. HypoPG says whether it is, and without it only plain cases pass. */
    private boolean canBeMade(Planned plan, NewIndex index) throws SQLException {
        List<Key> expressions =
                index.keys().stream().filter(key -> !key.isColumn()).toList();
        if (hypopg != null && !index.isGin() && !expressions.isEmpty()) {
            try {
                trial(plan, List.of(index));
                return true;
            } catch (ServerException refused) {
                return false;
            }
        }
        for (Key key : expressions) {
            if (CONVERSION.matcher(key.expression()).find()
                    || Key.CAST.matcher(key.expression()).matches()) {
                return false;
            }
            Matcher functions = FUNCTION.matcher(key.expression());
            for (MatchResult function : functions.results().toList()) {
                if (!catalog.isImmutable(function.group(1))) {
                    return false;
                }
            }
        }
        return true;
    }
}
