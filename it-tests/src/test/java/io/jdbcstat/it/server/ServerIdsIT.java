package io.jdbcstat.it.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.record.probe.connection.ServerIds;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.MavenArtifacts;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerIdsIT {
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mysql", "mariadb"})
    void theIdIsTheServersWhileAStatementWaits(String subprotocol) throws Exception {
        Database database = database(subprotocol);
        check(database, database.connect());
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({
        "postgresql, org.postgresql:postgresql:9.4.1212, org.postgresql.Driver",
        "mysql, mysql:mysql-connector-java:5.1.49, com.mysql.jdbc.Driver"
    })
    void oldDriversGiveItToo(String subprotocol, String artifact, String driverClass) throws Exception {
        Database database = database(subprotocol);
        URL[] jar = {MavenArtifacts.jar(artifact).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
            Driver driver =
                    (Driver) loader.loadClass(driverClass).getConstructor().newInstance();
            check(database, driver.connect(database.url() + "&useSSL=false", new Properties()));
        }
    }

    @Test
    void otherDriversHaveNone() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            assertThat(ServerIds.of(connection)).isNull();
        }
    }

    private static Database database(String subprotocol) {
        return subprotocol.equals("postgresql")
                ? Installed.postgres()
                : Installed.mariadb().through(subprotocol);
    }

    private static void check(Database database, Connection connection) throws Exception {
        boolean postgres = database.subprotocol().equals("postgresql");
        database.execute("create table t (n int)", "insert into t values (1)");
        long id = number(connection, postgres ? "select pg_backend_pid()" : "select connection_id()");
        String updating = postgres
                ? "select count(*) from pg_stat_activity where query like 'update%' and pid = " + id
                : "select count(*) from information_schema.processlist where info like 'update%' and id = " + id;
        try (connection;
                Connection holder = database.connect();
                Connection watcher = database.connect();
                Statement blocked = connection.createStatement()) {
            holder.setAutoCommit(false);
            number(holder, "select n from t for update");
            FutureTask<Integer> update = new FutureTask<>(() -> blocked.executeUpdate("update t set n = 2"));
            new Thread(update).start();
            await().until(() -> number(watcher, updating) == 1);

            assertThat(ServerIds.of(connection)).isEqualTo(id);

            assertThat(update).isNotDone();
            holder.rollback();
            assertThat(update.get()).isOne();
        }
        assertThatCode(() -> ServerIds.of(connection)).doesNotThrowAnyException();
    }

    private static long number(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        }
    }
}
