package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.it.drivers.Product.Target;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachOldJava;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/**
 * {@link Workload} on each driver, pool and wrapper. Every case checks double counting, lost association, batch state,
 * driver-internal SQL and commits; on a server, also that the agent adds no database load.
 */
class WorkloadIT {
    private static final int FEW = 20;

    @ParameterizedTest
    @CsvSource({
        "PGJDBC, HIKARI",
        "MYSQL_CACHING, DRIVER_MANAGER",
        "MARIADB, DRIVERS_DATA_SOURCE",
        "SQLITE, DRIVERS_DATA_SOURCE",
        "H2, DBCP2"
    })
    void commonStacksCountExactly(Product product, Route route) throws SQLException {
        check(product, route, FEW);
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource
    void driverThroughDriverManager(Product product) throws SQLException {
        assertThat(check(product, Route.DRIVER_MANAGER, FEW).root().list("pools"))
                .isEmpty();
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(mode = Mode.MATCH_NONE, names = ".*ING")
    void driverThroughItsOwnDataSource(Product product) throws SQLException {
        assertThat(check(product, Route.DRIVERS_DATA_SOURCE, FEW).root().list("pools"))
                .isEmpty();
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(mode = Mode.MATCH_NONE, names = ".*(ING|OLD)")
    void driverThroughItsPooledConnection(Product product) throws SQLException {
        check(product, Route.DRIVERS_POOLED_CONNECTION, FEW);
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(names = {"PGJDBC", "MYSQL", "MARIADB", "H2", "SQLITE", "HSQLDB", "DERBY"})
    void driverOnTheNewestJdk(Product product) throws SQLException {
        check(product, Route.HIKARI, FEW, Jdk.atLeast(21));
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(mode = Mode.MATCH_NONE, names = "DRIVER.*")
    void noDoubleCountingOrLostAssociationUnder(Route route) throws SQLException {
        check(Product.H2, route, 1000);
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({
        "PGJDBC, TOMCAT",
        "PGJDBC, DBCP2",
        "PGJDBC, C3P0",
        "PGJDBC, AGROAL",
        "PGJDBC, DRUID",
        "PGJDBC, ALL_LAYERS",
        "MYSQL_CACHING, WRAPPER",
        "MARIADB, DRIVERS_POOL",
        "H2, DRIVERS_POOL"
    })
    void poolOrWrapperOverOtherDrivers(Product product, Route route) throws SQLException {
        check(product, route, FEW);
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(names = {"HIKARI", "OPAQUE_POOL"})
    void agentAddsNoDatabaseLoadUnder(Route route) throws SQLException {
        check(Product.MYSQL, route, 10_000);
    }

    @OnEachOldJava
    void theCommonestStackOnOldJava(Jdk jdk) throws SQLException {
        check(Product.PGJDBC, Route.HIKARI, FEW, jdk);
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({
        "8, PGJDBC_OLD, DRIVER_MANAGER",
        "8, MYSQL_OLD, C3P0",
        "8, MYSQL, TOMCAT",
        "8, MARIADB, DBCP2",
        "8, H2_OLD, DRUID",
        "8, H2, ALL_LAYERS",
        "8, SQLITE, DRIVERS_DATA_SOURCE",
        "8, HSQLDB, DRIVERS_POOLED_CONNECTION",
        "8, DERBY, HIKARI",
        "11, MYSQL_OLD, DBCP2",
        "11, MYSQL, DRIVERS_DATA_SOURCE",
        "11, PGJDBC, DRUID",
        "11, MARIADB, TOMCAT",
        "11, H2, C3P0",
        "11, SQLITE, HIKARI",
        "11, HSQLDB, ALL_LAYERS",
        "11, DERBY, DRIVER_MANAGER"
    })
    void driversAndPoolsOnOldJava(int java, Product product, Route route) throws SQLException {
        check(product, route, FEW, Jdk.fromTools(java));
    }

    @Test
    void noDoubleCountingOfDrawsUnderManyLayers() {
        int executions = 4000;
        Fork fork = fork(Product.H2.newDatabase(), Route.ALL_LAYERS, executions);

        Entry row = Audit.watched(fork, "sample_rate=0.25").snapshot().row(Workload.LOOK_UP);

        // A stretch of 32 events has eight transactions, which are drawn together.
        double deviation = Math.sqrt(8 * executions * 0.25 * 0.75);
        // A second draw would give 250 or 1,750.
        assertThat(row.number("samples")).isCloseTo(executions * 0.25, within(5 * deviation));
        assertThat(row.calls()).isEqualTo(4 * row.count("samples"));
    }

    private static Dump check(Product product, Route route, int transactions) throws SQLException {
        return check(product, route, transactions, Jdk.current());
    }

    private static Dump check(Product product, Route route, int transactions, Jdk jdk) throws SQLException {
        List<Target> targets = new ArrayList<>();
        Dump dump = Audit.exact(() -> {
                    targets.add(product.newDatabase());
                    return fork(targets.get(targets.size() - 1), route, transactions)
                            .on(jdk);
                })
                .snapshot();
        Target watched = targets.get(1);

        Entry lookUp = dump.row(Workload.LOOK_UP);
        assertThat(List.of(lookUp.calls(), lookUp.count("rows"), Audit.transactions(dump, "commits")))
                .containsOnly((long) transactions);
        assertThat(Audit.transactions(dump, "transactions")).isEqualTo(transactions + 1);
        assertThat(dump.rows()).extracting(row -> row.text("db")).containsOnly(watched.label());
        if (watched.server() != null) {
            Map<String, Long> received = ServerLog.callsByStatement(watched.server());
            assertThat(received).isNotEmpty();
            Audit.assertSame(
                    "the server's counts",
                    received,
                    ServerLog.callsByStatement(targets.get(0).server()));
        }
        return dump;
    }

    private static Fork fork(Target target, Route route, int transactions) {
        return target.fork(Workload.class, route, transactions).libraries(route.libraries());
    }
}
