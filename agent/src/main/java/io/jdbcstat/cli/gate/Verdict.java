package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import io.jdbcstat.show.text.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A run compared with a baseline, and the sentences that all formats share. */
public final class Verdict {
    private final List<Outcome> outcomes;
    private final String coverage;
    private final List<String> remarks;
    private final String acceptCommand;

    private Verdict(List<Outcome> outcomes, String coverage, List<String> remarks, String acceptCommand) {
        this.outcomes = outcomes;
        this.coverage = coverage;
        this.remarks = remarks;
        this.acceptCommand = acceptCommand;
    }

    /**
     * Compares a run in the way that the baseline counts.
     *
     * @param acceptCommand what writes the baseline again
     * @throws GateException if the two cannot be compared
     */
    public static Verdict of(Counts baseline, TestRun run, Tolerance tolerance, String acceptCommand) {
        Counts counts = baseline.ofVersion1 ? run.countsWithFixtures() : run.counts();
        List<String> remarks = new ArrayList<>(run.remarks());
        if (baseline.has(Scope.RUN) && !counts.has(Scope.RUN)) {
            counts = run.wholeCounts();
            remarks.add("The baseline counts the whole run. Write it again to compare each test and endpoint.");
        } else if (!baseline.has(Scope.RUN) && counts.has(Scope.RUN)) {
            throw new GateException("the baseline has tests or endpoints, but the run has none;"
                    + " see that the tests ran, with this version of the agent");
        }
        List<Outcome> outcomes = new Comparison(baseline, counts, tolerance).outcomes();
        if (baseline.ofVersion1
                && !baseline.has(Scope.RUN)
                && outcomes.stream().anyMatch(one -> one.status() != Status.SAME && one.status() != Status.NOT_RUN)) {
            remarks.add(
                    "The baseline is of version 1, and jdbcstat now sees more: SQL on other threads, more loops, and"
                            + " the tests of Spock, Cucumber, jqwik, Kotest and JUnit 3. Write it again from unchanged code.");
        }
        Verdict verdict = new Verdict(outcomes, run.coverage(baseline), remarks, acceptCommand);
        List<Scope> missing = verdict.scopes(Status.NOT_RUN);
        if (run.lostJvms() > 0 && !missing.isEmpty()) {
            throw new GateException("a JVM wrote no snapshot, and no other has " + Counts.describe(missing)
                    + " of the baseline; see that each JVM ends normally, and run the tests again");
        }
        return verdict;
    }

    public boolean passed() {
        return outcomes(Status.FAILED).isEmpty() && outcomes(Status.REWORDED).isEmpty();
    }

    List<Outcome> outcomes() {
        return outcomes;
    }

    List<Outcome> outcomes(Status status) {
        return outcomes.stream().filter(outcome -> outcome.status() == status).toList();
    }

    /** Each changed text once, with the scopes that send it. The most widespread comes first. */
    List<Map.Entry<TextChange, List<Scope>>> textChanges() {
        Map<TextChange, List<Scope>> scopes = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            for (TextChange change : outcome.changes()) {
                scopes.computeIfAbsent(change, unused -> new ArrayList<>()).add(outcome.scope());
            }
        }
        return scopes.entrySet().stream()
                .sorted(Comparator.comparingInt(change -> -change.getValue().size()))
                .toList();
    }

    private List<Scope> scopes(Status status) {
        return outcomes(status).stream().map(Outcome::scope).toList();
    }

    /** The result, and how much of the run it rests on. */
    String summary() {
        List<Scope> missing = scopes(Status.NOT_RUN);
        return result() + " " + coverage
                + (missing.isEmpty() ? "" : " Of the baseline, " + Counts.describe(missing) + " did not run.");
    }

    private String result() {
        List<Scope> ran = outcomes.stream()
                .filter(outcome -> outcome.status() != Status.NOT_RUN)
                .map(Outcome::scope)
                .toList();
        if (passed()) {
            return "Passed: no more SQL than the baseline allows, in " + Counts.describe(ran) + ".";
        }
        List<String> causes = new ArrayList<>();
        if (!scopes(Status.FAILED).isEmpty()) {
            causes.add("more SQL than the baseline allows, in " + Counts.describe(scopes(Status.FAILED)));
        }
        List<Scope> reworded = outcomes.stream()
                .filter(outcome -> !outcome.changes().isEmpty())
                .map(Outcome::scope)
                .toList();
        if (!reworded.isEmpty()) {
            causes.add(Phrases.plural(textChanges().size(), "changed text") + ", in " + Counts.describe(reworded));
        }
        return "Failed: " + String.join("; and ", causes)
                + (ran.contains(Scope.RUN) ? "." : ", out of " + Counts.describe(ran) + ".");
    }

    List<String> remarks() {
        return remarks;
    }

    /** The sentence before {@link #acceptCommand}; empty when the baseline has nothing to learn from this run. */
    String advice() {
        if (!passed()) {
            return "If this is intended, accept it: run all the tests, write the baseline again, and commit it.";
        }
        return outcomes(Status.CHANGED).isEmpty() && outcomes(Status.NEW).isEmpty()
                ? ""
                : "To hold the tests to these counts, run them all, write the baseline again, and commit it.";
    }

    String acceptCommand() {
        return acceptCommand;
    }
}
