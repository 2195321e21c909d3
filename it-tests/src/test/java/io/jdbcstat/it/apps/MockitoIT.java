package io.jdbcstat.it.apps;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcPreparedStatement;
import org.h2.jdbc.JdbcResultSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mockito.invocation.Invocation;

class MockitoIT {
    @Test
    @Tag("wide")
    void mocksAndSpiesSeeOnlyTheApplicationsCalls() {
        Fork fork = Fork.of(Mocking.class)
                .libraries("h2", "mockito-core")
                .flags("-XX:TieredStopAtLevel=1", "-Xshare:off", "-javaagent:" + Libraries.jar("mockito-core"));
        Dump dump = Comparison.withAndWithoutAgent(fork).snapshot();
        Comparison.assertOnlyLedger(dump, 2);
    }

    static final class Mocking {
        public static void main(String[] arguments) throws SQLException {
            useMocks(mock(Connection.class), mock(PreparedStatement.class), mock(ResultSet.class));
            useMocks(mock(JdbcConnection.class), mock(JdbcPreparedStatement.class), mock(JdbcResultSet.class));
            try (Connection real = DriverManager.getConnection("jdbc:h2:mem:ledger")) {
                Ledger.run(real);
                Connection spied = spy(real);
                Ledger.run(spied);
                for (Invocation call : mockingDetails(spied).getInvocations()) {
                    System.out.println(call.getMethod().getName());
                }
            }
        }

        private static void useMocks(Connection connection, PreparedStatement statement, ResultSet rows)
                throws SQLException {
            when(connection.prepareStatement("select mocked")).thenReturn(statement);
            when(statement.executeQuery()).thenReturn(rows);
            when(rows.next()).thenReturn(true);
            System.out.println(
                    connection.prepareStatement("select mocked").executeQuery().next());
            verify(connection).prepareStatement("select mocked");
            verify(statement).executeQuery();
            verify(rows).next();
            verifyNoMoreInteractions(connection, statement, rows);
        }
    }
}
