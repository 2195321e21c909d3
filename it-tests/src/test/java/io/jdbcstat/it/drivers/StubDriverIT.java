package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.drivers.Ledger.Counts;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import net.bytebuddy.implementation.StubMethod;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drivers that are made to catch out an observer. */
class StubDriverIT {
    @Test
    void observerDoesNotChangeResults() {
        assertThat(Audit.exact(() -> scenario("countGivenOnce")).stdout())
                .contains("counts=3 -1", "refused=")
                .containsOnlyOnce("asked=getUpdateCount,getUpdateCount,getUpdateCount\n");
    }

    @Tag("wide")
    @Test
    void memoryDoesNotGrowWithBatchSize() {
        Dump dump = Audit.exact(() -> scenario("hugeBatches").flags("-Xmx64m")).snapshot();

        assertThat(dump.row("update t").count("batch_entries")).isEqualTo(5_000_000);
        assertThat(dump.row("delete from t").count("batch_entries")).isEqualTo(1_000_000);
    }

    @Test
    void batchStateIsBoundedInDistinctTexts() {
        Dump dump = Audit.watched(scenario("batchOfManyTexts")).snapshot();

        assertThat(dump.rows("delete from")).hasSize(64);
        assertThat(dump.row("<other>").count("batch_entries")).isEqualTo(1000 - 64);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plainMetadata", "preparedMetadata"})
    void noRecursionWhenMetadataRunsSql(String name) {
        Dump dump = Audit.exact(() -> scenario(name)).snapshot();

        assertThat(dump.row("select").text("db")).isEqualTo("touchy://host:1/shop");
    }

    @Test
    void identityIsKeptAndSerialFormTooWhereNoFieldCanBeAdded() {
        Audit.exact(() -> scenario("serializable"));
    }

    private static Fork scenario(String name) {
        return Fork.of(Scenario.class, StubDriver.URL, App.class.getName(), name)
                .libraries("byte-buddy");
    }

    public static final class App {
        private static final String QUERY = "select v from t";

        static void countGivenOnce(String url, Ledger ledger) throws Exception {
            String update = "update t set v = 1";
            StringBuilder asked = new StringBuilder();
            StubDriver driver = new StubDriver()
                    .onExecute(sql -> 3)
                    .onRiskyGetter(name -> asked.append(',').append(name));
            Statement statement = driver.connect().createStatement();
            statement.execute(update);
            System.out.println("counts=" + statement.getUpdateCount() + " " + statement.getUpdateCount());
            ledger.add(update, new Counts(1, 3, 0, 0));

            driver.onRiskyGetter(name -> {
                asked.append(',').append(name);
                throw new IllegalStateException(name);
            });
            ledger.call(update, () -> statement.execute(update));
            Ledger.attempt("refused", statement::getUpdateCount);
            for (int i = 0; i < 10; i++) {
                ledger.query(QUERY, () -> statement.executeQuery(QUERY));
            }
            System.out.println("asked=" + asked.substring(1));
        }

        static void hugeBatches(String url, Ledger ledger) throws Exception {
            Connection connection = new StubDriver().connect();
            String update = "update t set v = ?";
            PreparedStatement prepared = connection.prepareStatement(update);
            for (int i = 0; i < 5_000_000; i++) {
                prepared.addBatch();
            }
            ledger.batch(update, 5_000_000, prepared::executeBatch);

            String delete = "delete from t where note = '" + "x".repeat(100) + "' and id = ";
            Statement plain = connection.createStatement();
            for (int i = 0; i < 1_000_000; i++) {
                plain.addBatch(delete + i);
            }
            ledger.batch(delete + 0, 1_000_000, plain::executeBatch);
        }

        static void batchOfManyTexts(String url, Ledger ledger) throws SQLException {
            Statement plain = new StubDriver().connect().createStatement();
            for (int i = 0; i < 1000; i++) {
                plain.addBatch("delete from t" + i);
            }
            plain.executeBatch();
        }

        static void plainMetadata(String url, Ledger ledger) throws Exception {
            use(blank(TouchyConnection.class), ledger);
        }

        static void preparedMetadata(String url, Ledger ledger) throws Exception {
            TouchyConnection connection = blank(TouchyConnection.class);
            connection.preparesOwnSql = true;
            use(connection, ledger);
        }

        static void serializable(String url, Ledger ledger) throws Exception {
            for (Class<?> type : new Class<?>[] {SerialConnection.class, SerialStatement.class}) {
                System.out.println(ObjectStreamClass.lookup(type).getSerialVersionUID());
            }
            use(blank(SerialConnection.class), ledger);
        }

        private static void use(Connection connection, Ledger ledger) throws Exception {
            Statement plain = connection.createStatement();
            ledger.query(QUERY, () -> plain.executeQuery(QUERY));
            ledger.query(QUERY, connection.prepareStatement(QUERY)::executeQuery);
            System.out.println("user=" + connection.getMetaData().getUserName());
            plain.close();
            connection.close();
        }

        private static <T> T blank(Class<T> partial) {
            return HandWritten.completed(partial, StubMethod.INSTANCE);
        }

        /** An object that may be told from others by identity alone. */
        public abstract static class Touchy {
            @Override
            public int hashCode() {
                throw touched();
            }

            @Override
            public boolean equals(Object other) {
                throw touched();
            }

            @Override
            public String toString() {
                throw touched();
            }

            /** For the connections, which would otherwise answer false. */
            public boolean getAutoCommit() {
                return true;
            }

            /** Printed too, in case the exception is swallowed. */
            private static IllegalStateException touched() {
                System.out.println("touched");
                return new IllegalStateException();
            }
        }

        /** It comes from no {@code Driver}, so the agent has to ask for its metadata. */
        public abstract static class TouchyConnection extends Touchy implements Connection {
            boolean preparesOwnSql;

            @Override
            public Statement createStatement() {
                return blank(TouchyStatement.class);
            }

            @Override
            public PreparedStatement prepareStatement(String sql) {
                return blank(TouchyStatement.class);
            }

            @Override
            public DatabaseMetaData getMetaData() throws SQLException {
                runOwnSql();
                TouchyMetadata metadata = blank(TouchyMetadata.class);
                metadata.connection = this;
                return metadata;
            }

            String runOwnSql() throws SQLException {
                String sql = "select current_user";
                ResultSet row = preparesOwnSql
                        ? prepareStatement(sql).executeQuery()
                        : createStatement().executeQuery(sql);
                return row.next() ? "ann" : null;
            }
        }

        public abstract static class TouchyMetadata extends Touchy implements DatabaseMetaData {
            TouchyConnection connection;

            @Override
            public String getURL() throws SQLException {
                return "jdbc:touchy://host:1/shop?user=" + getUserName();
            }

            @Override
            public String getUserName() throws SQLException {
                return connection == null ? "ann" : connection.runOwnSql();
            }
        }

        public abstract static class TouchyStatement extends Touchy implements PreparedStatement {
            @Override
            public ResultSet executeQuery() {
                return blank(TouchyResult.class);
            }

            @Override
            public ResultSet executeQuery(String sql) {
                return executeQuery();
            }
        }

        public abstract static class TouchyResult extends Touchy implements ResultSet {
            private int row;

            @Override
            public boolean next() {
                return ++row <= 2;
            }
        }

        @SuppressWarnings("serial") // the computed version is the point
        public abstract static class SerialConnection extends Touchy implements Connection, Serializable {
            @Override
            public Statement createStatement() {
                return blank(SerialStatement.class);
            }

            @Override
            public PreparedStatement prepareStatement(String sql) {
                return blank(SerialStatement.class);
            }

            @Override
            public DatabaseMetaData getMetaData() {
                return blank(TouchyMetadata.class);
            }
        }

        @SuppressWarnings("serial") // the computed version is the point
        public abstract static class SerialStatement extends Touchy implements PreparedStatement, Serializable {
            @Override
            public ResultSet executeQuery() {
                return blank(TouchyResult.class);
            }

            @Override
            public ResultSet executeQuery(String sql) {
                return executeQuery();
            }
        }
    }
}
