package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.execute;
import static io.jdbcstat.it.pipeline.Work.inThreads;
import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A numeric {@code sample_rate}, given at the start or changed over JMX. */
class SampleRateIT {
    private static final int THREADS = 8;
    private static final int ROUNDS = 300;
    private static final int EXECUTIONS = THREADS * ROUNDS;
    private static final List<String> STATEMENTS = List.of("as plain from", "as bound from");

    static Stream<Arguments> jdksAndDrivers() {
        return Jdk.installed().stream()
                .flatMap(jdk -> Stream.of("h2", "postgresql").map(driver -> Arguments.of(jdk, driver)));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("jdksAndDrivers")
    void eightThreadsBehindAPoolAreCountedAtEachRate(Jdk jdk, String driver) {
        String url =
                driver.equals("h2") ? "jdbc:h2:mem:rates" : Installed.postgres().url();
        Outcome outcome = Fork.of(Pooled.class, url, "0.25", "0")
                .libraries(driver, "HikariCP")
                .agent("sample_rate=1")
                .on(jdk)
                .run()
                .quietly();

        assertThat(outcome.stdout()).isEmpty();
        Dump all = outcome.snapshot("start");
        assertThat(all.info().count("dropped")).isZero();
        assertThat(all.info().count("agent_errors")).isZero();
        for (String statement : STATEMENTS) {
            Entry row = all.row(statement);
            assertThat(List.of(row.calls(), row.count("samples"), row.count("rows")))
                    .containsOnly((long) EXECUTIONS);
            assertThat(row.is("exact")).isTrue();
            assertThat(row.number("calls_error")).isZero();
        }
        assertAQuarterIsSampled(outcome.snapshot("0.25"));
        assertThat(outcome.snapshot("0").rows()).isEmpty();
    }

    @Test
    void aQuarterFromTheStart() {
        assertAQuarterIsSampled(startedAt("0.25"));
    }

    @Test
    void nothingFromTheStart() {
        assertThat(startedAt("0").rows()).isEmpty();
    }

    @OnEachJdk
    void changesHoldAtOnceAlsoForOpenStatements(Jdk jdk) {
        Outcome outcome = Fork.of(KeepsStatementsOpen.class)
                .libraries("h2")
                .agent("sample_rate=0")
                .on(jdk)
                .run()
                .quietly();

        for (String statement : List.of("as plain", "as bound")) {
            assertThat(outcome.snapshot("switched").row(statement).calls()).isEqualTo(3 + 7);
            assertThat(outcome.snapshot().row(statement).calls()).isEqualTo(2);
        }
        assertThat(outcome.snapshot("reset").rows()).isEmpty();
    }

    private static Dump startedAt(String rate) {
        return Fork.of(Pooled.class, "jdbc:h2:mem:rates")
                .libraries("h2", "HikariCP")
                .agent("sample_rate=" + rate)
                .run()
                .quietly()
                .snapshot();
    }

    private static void assertAQuarterIsSampled(Dump dump) {
        // A stretch of 32 events has eight rounds, which are drawn together.
        double deviation = Math.sqrt(8 * EXECUTIONS * 0.25 * 0.75);
        assertThat(dump.info().text("sample_rate")).isEqualTo("0.25");
        for (String statement : STATEMENTS) {
            Entry row = dump.row(statement);
            assertThat(row.number("samples")).isCloseTo(EXECUTIONS * 0.25, within(5 * deviation));
            assertThat(row.calls()).isEqualTo(4 * row.count("samples"));
            assertThat(row.number("rows")).isCloseTo(EXECUTIONS, within(5 * 4 * deviation));
            assertThat(row.number("calls_error")).isCloseTo(1.96 * 4 * deviation, withinPercentage(40));
            assertThat(row.is("exact")).isFalse();
        }
    }

    /** Runs the load at the starting rate, and then at each rate in its arguments. */
    static final class Pooled {
        public static void main(String[] arguments) throws Exception {
            try (HikariDataSource pool = pool(arguments[0], THREADS / 2)) {
                try (Connection connection = pool.getConnection()) {
                    execute(connection, "create table one (id int)", "insert into one values (1)");
                }
                load(pool);
                AgentBean agent = AgentBean.await();
                agent.saveSnapshot("start");
                for (String rate : List.of(arguments).subList(1, arguments.length)) {
                    agent.set("SampleRate", rate);
                    agent.invoke("reset");
                    load(pool);
                    agent.saveSnapshot(rate);
                }
            }
        }

        static void load(HikariDataSource pool) throws Exception {
            inThreads(THREADS, thread -> {
                for (int round = 0; round < ROUNDS; round++) {
                    try (Connection connection = pool.getConnection()) {
                        query(connection, "select id as plain from one where id < " + (round + 2));
                        prepared(connection, "select id as bound from one where id < ?", round + 2);
                    }
                }
            });
        }
    }

    static final class KeepsStatementsOpen {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                    Statement plain = connection.createStatement();
                    PreparedStatement bound = connection.prepareStatement("select 1 as bound")) {
                Work.Call both = () -> {
                    plain.execute("select 1 as plain");
                    bound.execute();
                };
                AgentBean agent = AgentBean.await();
                repeat(100, both);
                agent.set("SampleRate", "1");
                repeat(3, both);
                agent.set("SampleRate", "0");
                repeat(100, both);
                agent.set("SampleRate", "auto");
                repeat(7, both);
                agent.saveSnapshot("switched");
                agent.invoke("reset");
                agent.saveSnapshot("reset");
                repeat(2, both);
            }
        }
    }
}
