package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.drivers.Ledger.Counts;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.url.JdbcUrl;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The oracle: a program behaves as it does without the agent, and the table equals its own {@link Ledger}. */
final class Audit {
    private Audit() {}

    /** Runs a new fork without the agent and another with it, and returns the second. */
    static Outcome unharmed(Supplier<Fork> program, String... settings) {
        Outcome plain = brief(program.get()).run().successfully();
        Outcome watched = watched(program.get(), settings);
        UnaryOperator<String> withoutDatabaseNames = text -> text.replaceAll("\\bdb\\d+\\b", "db");
        assertThat(withoutDatabaseNames.apply(watched.stdout())).isEqualTo(withoutDatabaseNames.apply(plain.stdout()));
        assertThat(watched.stderr()).isEqualTo(plain.stderr());
        return watched;
    }

    /** Runs at rate 1, unless the settings say otherwise, with no fault in the agent and nothing dropped. */
    static Outcome watched(Fork program, String... settings) {
        Outcome outcome = brief(program)
                .agent(("sample_rate=1," + String.join(",", settings)).split(","))
                .run()
                .successfully();
        Entry info = outcome.snapshot().info();
        assertThat(outcome.stderr()).doesNotContain("[jdbcstat]");
        assertThat(info.count("agent_errors")).as("agent_errors").isZero();
        assertThat(info.count("dropped")).as("dropped").isZero();
        return outcome;
    }

    /** Both halves of the oracle. A row that the program did not execute itself fails it too. */
    static Outcome exact(Supplier<Fork> program, String... settings) {
        Outcome outcome = unharmed(program, settings);
        Dump dump = outcome.snapshot();
        Map<String, Counts> table = new TreeMap<>();
        for (Entry row : dump.rows()) {
            // A batch may hide its counts, or share its time among several texts.
            assertThat(row.is("exact") || row.count("batch_entries") > 0)
                    .as("%s is exact", row.query())
                    .isTrue();
            assertThat(row.count("samples")).isEqualTo(row.calls());
            table.merge(
                    row.query(),
                    new Counts(row.calls(), row.count("rows"), row.count("errors"), row.count("batch_entries")),
                    Counts::plus);
        }
        Map<String, Counts> ledger = ledgerOf(outcome);
        assertThat(ledger).isNotEmpty();
        assertSame("table in " + outcome.directory(), table, ledger);
        for (String end : new String[] {"commits", "rollbacks"}) {
            assertThat(transactions(dump, end)).as(end).isEqualTo(outcome.printedLong(end));
        }
        return outcome;
    }

    /** Its failure names only the differences. */
    static <T> void assertSame(String what, Map<String, T> actual, Map<String, T> expected) {
        assertThat(Stream.concat(actual.keySet().stream(), expected.keySet().stream())
                        .distinct()
                        .filter(key -> !Objects.equals(actual.get(key), expected.get(key)))
                        .map(key -> "%.100s: %s instead of %s".formatted(key, actual.get(key), expected.get(key))))
                .as(what)
                .isEmpty();
    }

    static long transactions(Dump dump, String column) {
        return dump.root().list("transactions").stream()
                .mapToLong(row -> row.count(column))
                .sum();
    }

    private static Map<String, Counts> ledgerOf(Outcome outcome) {
        String db = outcome.snapshot().rows().get(0).text("db");
        Dialect dialect = JdbcUrl.parse("jdbc:" + db).dialect();
        Map<String, Counts> ledger = new TreeMap<>();
        outcome.stdout().lines().filter(line -> line.startsWith(Ledger.ENTRY)).forEach(line -> {
            String[] cells = line.split("\t", -1);
            ledger.merge(
                    new Normaliser().normalise(cells[5], dialect).text(),
                    new Counts(
                            Long.parseLong(cells[1]),
                            Long.parseLong(cells[2]),
                            Long.parseLong(cells[3]),
                            Long.parseLong(cells[4])),
                    Counts::plus);
        });
        return ledger;
    }

    /** These runs end before the second compiler would pay. */
    private static Fork brief(Fork fork) {
        return fork.flags("-XX:TieredStopAtLevel=1");
    }
}
