package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;

/** The oracle: a program behaves the same with the agent as without, and the agent's counts are the program's. */
public final class Comparison {
    static final String H2 = "jdbc:h2:mem:ledger";

    private Comparison() {}

    /** Runs without the agent and then with it, at rate 1. Returns the second run, which is free of agent errors. */
    public static Outcome withAndWithoutAgent(Fork fork) {
        Outcome without = fork.run().successfully();
        Outcome with = fork.agent("sample_rate=1").run().successfully();
        assertThat(with.stdout()).isNotEmpty().isEqualTo(without.stdout());
        assertThat(with.stderr()).isEqualTo(without.stderr());
        assertThat(with.snapshot().info().count("agent_errors")).isZero();
        return with;
    }

    /** The snapshot holds this many runs of {@link Ledger}, and nothing else. */
    public static void assertOnlyLedger(Dump dump, int runs) {
        assertLedger(dump, runs);
        assertThat(dump.totalCalls()).as("calls of %s", dump.queries()).isEqualTo(34L * runs);
    }

    public static void assertLedger(Dump dump, long runs) {
        assertRow(dump, "create table ledger", runs, 0);
        assertRow(dump, "insert into ledger", 21 * runs, 20 * runs);
        assertRow(dump, "update ledger", runs, 5 * runs);
        assertRow(dump, "select amount from ledger", 10 * runs, 55 * runs);
        assertThat(dump.row("insert into ledger").count("errors")).isEqualTo(runs);
        assertThat(dump.info().count("agent_errors")).isZero();
    }

    public static void assertRow(Dump dump, String fragment, long calls, long rows) {
        Entry row = dump.row(fragment);
        assertThat(row.calls()).as("calls of %s", row.query()).isEqualTo(calls);
        assertThat(row.count("rows")).as("rows of %s", row.query()).isEqualTo(rows);
        assertThat(row.is("exact")).as("%s is exact", row.query()).isTrue();
    }

    static Fork ledgerOnH2() {
        return Fork.of(Ledger.class, H2).libraries("h2");
    }
}
