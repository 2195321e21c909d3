package io.jdbcstat.it.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Heap;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** What is true of connections, waiters and requests at moments when no event tells of it. */
class UnseenStateIT {
    @Test
    void autoCommitThatTheUrlTurnsOffIsSeen() {
        Dump dump = Fork.of(OffInTheUrl.class)
                .libraries("h2")
                .agent()
                .run()
                .quietly()
                .snapshot("open");

        assertThat(dump.root().list("transactions").get(0).count("transactions"))
                .isEqualTo(10);
        assertThat(dump.activity()).extracting(open -> open.text("state")).containsExactly("idle in transaction");
    }

    @Test
    void waiterIsNeverShownWithAStackFromAfterItsWait() {
        Dump dump = Fork.of(GiveUpTogether.class)
                .libraries("h2", "HikariCP")
                .agent()
                .run()
                .quietly()
                .snapshot();

        assertThat(dump.root().object("last_borrow_timeout").list("activity"))
                .filteredOn(entry -> entry.text("state").equals("waiting for connection"))
                .isNotEmpty()
                .allMatch(entry ->
                        entry.isNull("borrow_site") || entry.text("borrow_site").contains(".ask("))
                .anyMatch(entry -> !entry.isNull("borrow_site"));
    }

    @Test
    void twentyThousandOpenRequestsKeepTheirStatementsInsideTheCap() {
        Outcome outcome = Fork.of(ManyOpen.class)
                .on(Jdk.atLeast(21))
                .flags(Heap.flags())
                .flags("-Xmx1g")
                .agent("entry_points=" + ManyOpen.class.getName() + "#serve")
                .run()
                .quietly();
        Entry whileOpen = served(outcome.snapshot("open"));
        Entry ended = served(outcome.snapshot());

        assertThat(whileOpen.count("statements")).isEqualTo(10L * ManyOpen.REQUESTS);
        assertThat(List.of(ended.count("requests"), ended.count("statements"), ended.count("max_statements")))
                .containsExactly((long) ManyOpen.REQUESTS, 11L * ManyOpen.REQUESTS, 11L);
        assertThat(outcome.snapshot("open").info().count("memory_bytes")).isLessThan(64 << 20);
    }

    private static Entry served(Dump dump) {
        return dump.root().list("endpoints").stream()
                .filter(endpoint -> endpoint.text("name").endsWith("#serve"))
                .findFirst()
                .orElseThrow();
    }

    static final class OffInTheUrl {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:x;AUTOCOMMIT=OFF")) {
                Work.execute(connection, "create table t (i int)");
                for (int i = 0; i < 10; i++) {
                    Work.execute(connection, "insert into t values (1)");
                    connection.commit();
                }
                Work.execute(connection, "insert into t values (1)");
                AgentBean.await().saveSnapshot("open");
            }
        }
    }

    static final class GiveUpTogether {
        public static void main(String[] arguments) throws Exception {
            try (HikariDataSource pool = Work.pool("jdbc:h2:mem:x", 1)) {
                pool.setConnectionTimeout(500);
                Connection held = pool.getConnection();
                Work.inThreads(8, thread -> {
                    try {
                        ask(pool);
                    } catch (SQLException timedOut) {
                        Wait.millis(500);
                    }
                });
                held.close();
            }
        }

        static void ask(HikariDataSource pool) throws SQLException {
            pool.getConnection().close();
        }
    }

    static final class ManyOpen {
        static final int REQUESTS = 20_000;
        private static final BlockingQueue<Connection> POOL = new ArrayBlockingQueue<>(8);
        private static final CountDownLatch INSIDE = new CountDownLatch(REQUESTS);
        private static final CountDownLatch GO_ON = new CountDownLatch(1);

        public static void main(String[] arguments) throws Exception {
            while (POOL.remainingCapacity() > 0) {
                POOL.add(new StubDriver().connect());
            }
            List<Thread> threads = new ArrayList<>();
            Runnable request = ManyOpen::serve;
            for (int i = 0; i < REQUESTS; i++) {
                threads.add((Thread) Thread.class
                        .getMethod("startVirtualThread", Runnable.class)
                        .invoke(null, request));
            }
            INSIDE.await();
            AgentBean.await().saveSnapshot("open");
            GO_ON.countDown();
            for (Thread thread : threads) {
                thread.join();
            }
        }

        static void serve() {
            try {
                query(10);
                INSIDE.countDown();
                GO_ON.await();
                query(1);
            } catch (InterruptedException | SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        private static void query(int statements) throws InterruptedException, SQLException {
            Connection connection = POOL.take();
            for (int i = 0; i < statements; i++) {
                Work.prepared(connection, "select n from table_" + i);
            }
            POOL.add(connection);
        }
    }
}
