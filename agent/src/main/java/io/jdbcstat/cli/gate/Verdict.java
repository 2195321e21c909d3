package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import java.util.ArrayList;
import java.util.List;

/** A run compared with a baseline, and the sentences that all formats share. */
public final class Verdict {
    private final List<Outcome> outcomes;
    private final List<String> remarks;
    private final String acceptCommand;

    private Verdict(List<Outcome> outcomes, List<String> remarks, String acceptCommand) {
        this.outcomes = outcomes;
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
        Counts counts = run.counts();
        List<String> remarks = new ArrayList<>(run.remarks());
        if (baseline.has(Scope.RUN) && !counts.has(Scope.RUN)) {
            counts = run.wholeCounts();
            remarks.add("The baseline counts the whole run. Write it again to compare each test and endpoint.");
        } else if (!baseline.has(Scope.RUN) && counts.has(Scope.RUN)) {
            throw new GateException("the baseline has tests or endpoints, but the run has none;"
                    + " see that the tests ran, with this version of the agent");
        }
        return new Verdict(new Comparison(baseline, counts, tolerance).outcomes(), remarks, acceptCommand);
    }

    public boolean passed() {
        return outcomes(Status.FAILED).isEmpty();
    }

    List<Outcome> outcomes() {
        return outcomes;
    }

    List<Outcome> outcomes(Status status) {
        return outcomes.stream().filter(outcome -> outcome.status() == status).toList();
    }

    String summary() {
        List<Scope> ran = outcomes.stream()
                .filter(outcome -> outcome.status() != Status.NOT_RUN)
                .map(Outcome::scope)
                .toList();
        if (passed()) {
            return "Passed: no more SQL than the baseline allows, in " + Counts.describe(ran) + ".";
        }
        List<Scope> failed =
                outcomes(Status.FAILED).stream().map(Outcome::scope).toList();
        return "Failed: more SQL than the baseline allows, in " + Counts.describe(failed)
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
