package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.printNextLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Call sites and borrow sites where stacks are scarce: deep, among many statements, and in a busy pool. */
class TrustedSitesIT {
    @Test
    void callersUnderADeepStackAmongSixtyStatementsGetTheirShares() {
        Outcome outcome =
                Fork.of(DeepCallers.class).libraries("h2").agent().run().quietly();
        List<Entry> sites = outcome.snapshot().row("as shared").list("call_sites");

        assertThat(sites).hasSize(3);
        for (String caller : List.of("first", "second", "third")) {
            // The seeded unit tests hold the five points; this is wider, so that chance never fails it.
            assertThat(sites)
                    .filteredOn(site -> site.text("frame").contains("DeepCallers." + caller + "("))
                    .singleElement()
                    .satisfies(site -> {
                        assertThat(site.number("calls")).isCloseTo(outcome.printedDouble(caller), within(500.0));
                        assertThat(site.count("samples")).isGreaterThan(10);
                    });
        }
    }

    @Test
    void leaksInABusyPoolShowTheirLine() {
        Outcome outcome =
                Fork.of(Leaks.class).libraries("h2", "HikariCP").agent().run().quietly();
        Dump dump = outcome.snapshot("leaked");

        assertThat(dump.root().list("pools").get(0).count("borrowed")).isEqualTo(10);
        assertThat(dump.activity())
                .filteredOn(open -> !open.isNull("pool"))
                .filteredOn(open -> open.isNull("borrow_site")
                        ? open.text("last_used_site").contains("Leaks.leak(")
                        : open.text("borrow_site").endsWith(outcome.printed("leak")))
                .hasSizeGreaterThanOrEqualTo(9);
    }

    @Test
    void anIdleFindingHasAStackFromInsideTheGap() {
        Outcome outcome = Fork.of(CallsOut.class).agent().run().quietly();

        assertThat(outcome.snapshot().findings("idle_in_transaction"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.text("message")).contains(outcome.printed("update"));
                    assertThat(finding.text("call_site")).contains("CallsOut.remoteCall(");
                });
    }

    static final class DeepCallers {
        public static void main(String[] arguments) throws SQLException {
            below(150, DriverManager.getConnection("jdbc:h2:mem:"));
        }

        static void below(int depth, Connection connection) throws SQLException {
            if (depth > 0) {
                below(depth - 1, connection);
                return;
            }
            Random random = new Random(1);
            int[] calls = new int[3];
            for (int round = 0; round < 5000; round++) {
                for (int i = 0; i < 6; i++) {
                    prepared(connection, "select 1 as other" + random.nextInt(60));
                }
                int draw = random.nextInt(10);
                calls[draw < 6 ? first(connection) : draw < 9 ? second(connection) : third(connection)]++;
            }
            print("first", calls[0]);
            print("second", calls[1]);
            print("third", calls[2]);
        }

        static int first(Connection connection) throws SQLException {
            prepared(connection, "select 1 as shared");
            return 0;
        }

        static int second(Connection connection) throws SQLException {
            prepared(connection, "select 1 as shared");
            return 1;
        }

        static int third(Connection connection) throws SQLException {
            prepared(connection, "select 1 as shared");
            return 2;
        }
    }

    /** About 2,000 borrows a second, and after the first second a leak in every 300. */
    static final class Leaks {
        public static void main(String[] arguments) throws SQLException {
            try (HikariDataSource pool = pool("jdbc:h2:mem:leaks", 12)) {
                List<Connection> leaked = new ArrayList<>();
                for (int borrow = 1; borrow <= 5000; borrow++) {
                    try (Connection connection = pool.getConnection()) {
                        connection
                                .prepareStatement("select 1 as tidy")
                                .executeQuery()
                                .close();
                        Work.spin(450_000);
                    }
                    if (borrow > 2000 && borrow % 300 == 0) {
                        leaked.add(leak(pool));
                    }
                }
                AgentBean.await().saveSnapshot("leaked");
                print("leaked", leaked.size());
            }
        }

        static Connection leak(HikariDataSource pool) throws SQLException {
            printNextLine("leak");
            Connection connection = pool.getConnection();
            connection.prepareStatement("select 1 as untidy").executeQuery().close();
            return connection;
        }
    }

    static final class CallsOut {
        public static void main(String[] arguments) throws Exception {
            Connection connection = new StubDriver().connect();
            connection.setAutoCommit(false);
            printNextLine("update");
            connection.createStatement().executeUpdate("update account set paid = 1");
            remoteCall();
            connection.commit();
        }

        static void remoteCall() throws InterruptedException {
            Thread.sleep(1500);
        }
    }
}
