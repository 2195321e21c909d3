package io.jdbcstat.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadDriverTest {
    @ParameterizedTest
    @EnumSource
    void tpcbKeepsTheBooksBalanced(Mode mode) throws Exception {
        String url = "jdbc:h2:mem:" + mode + ";LOCK_TIMEOUT=60000";
        try (Connection books = DriverManager.getConnection(url);
                LoadDriver driver = new LoadDriver(
                        () -> DriverManager.getConnection(url), new Workload(Script.TPCB_LIKE, mode, 3, 50))) {
            Bank.create(books, 50);
            driver.start(new LoadDriver.Plan(2, LoadDriver.CLOSED_LOOP, 0, 100), () -> {});
            driver.finish();

            assertThat(number(books, "select count(*) from pgbench_history")).isEqualTo(driver.transactions());
            assertThat(number(books, "select sum(delta) from pgbench_history"))
                    .isEqualTo(number(books, "select sum(abalance) from pgbench_accounts"))
                    .isEqualTo(number(books, "select sum(tbalance) from pgbench_tellers"))
                    .isEqualTo(number(books, "select sum(bbalance) from pgbench_branches"));
        }
    }

    @Test
    void latencyIncludesTheWaitBehindEarlierTransactions() throws Exception {
        long serviceNanos = 2_000_000;
        StubDriver slow = new StubDriver().onExecute(sql -> {
            LockSupport.parkNanos(serviceNanos);
            return 1;
        });
        try (LoadDriver driver = new LoadDriver(slow::connect, new Workload(Script.SELECT_ONLY, Mode.PREPARED, 1, 1))) {
            // Twice what one client can serve.
            driver.start(new LoadDriver.Plan(1, 2e9 / serviceNanos, 0, 200), () -> {});

            assertThat(driver.finish().p50Nanos()).isGreaterThan(10.0 * serviceNanos);
        }
    }

    private static long number(Connection connection, String sql) throws SQLException {
        try (ResultSet result = connection.createStatement().executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }
}
