package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Outcome;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A routine's call is one row, as the program wrote it, whatever SQL the driver runs around it. */
class RoutinesIT {
    @Test
    void callableStatementsAreCountedWithTheRowsOfARefCursor() {
        Outcome outcome = Audit.exact(() -> Product.PGJDBC.scenario(App.class, "postgres"));

        assertThat(outcome.stdout()).contains("p=42", "f=22", "cursor rows=3");
        assertThat(outcome.snapshot().row("call c(").count("rows")).isEqualTo(6);
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MYSQL_CACHING", "MYSQL_OLD", "MARIADB"})
    void driverInternalSqlAroundACallableStatementIsLeftOut(Product product) {
        Outcome outcome = Audit.exact(() -> product.scenario(App.class, "mysql"));

        assertThat(outcome.stdout()).contains("by name=42", "tables=true");
        assertThat(outcome.snapshot().row("{call p").calls()).isOne();
    }

    static final class App {
        static void postgres(String url, Ledger ledger) throws Exception {
            Connection connection = DriverManager.getConnection(url);
            ledger.execute(
                    connection,
                    "create function p(a int, out b int) as 'select 2 * a' language sql",
                    "create function f(a int) returns int as 'select a + 1' language sql",
                    "create function c() returns refcursor as 'declare r refcursor;"
                            + " begin open r for select generate_series(1, 3); return r; end' language plpgsql");
            System.out.println("p=" + call(connection, ledger, "{call p(?, ?)}", 1, 2));
            System.out.println("f=" + call(connection, ledger, "{? = call f(?)}", 2, 1));

            connection.setAutoCommit(false);
            String sql = "{? = call c()}";
            CallableStatement open = connection.prepareCall(sql);
            open.registerOutParameter(1, Types.OTHER);
            for (Ledger.Step execution : List.<Ledger.Step>of(open::execute, open::executeUpdate)) {
                ledger.call(sql, execution);
                int rows = 0;
                for (ResultSet cursor = (ResultSet) open.getObject(1); cursor.next(); ) {
                    rows++;
                }
                ledger.add(sql, new Ledger.Counts(0, rows, 0, 0));
                System.out.println("cursor rows=" + rows);
            }
            ledger.commit(connection);
        }

        static void mysql(String url, Ledger ledger) throws Exception {
            try (Connection setUp = DriverManager.getConnection(url)) {
                ledger.execute(
                        setUp,
                        "create table t (v int)",
                        "create procedure p(a int, out b int) begin set b = 2 * a; select 1 union select 2; end");
            }
            Connection connection = DriverManager.getConnection(url);
            String sql = "{call p(?, ?)}";
            CallableStatement call = connection.prepareCall(sql);
            call.setInt("a", 21);
            call.registerOutParameter("b", Types.INTEGER);
            ledger.execute(sql, call, call::execute);
            System.out.println("by name=" + call.getInt("b"));
            System.out.println("tables="
                    + connection
                            .getMetaData()
                            .getTables(connection.getCatalog(), null, "t", null)
                            .next());
        }

        private static int call(Connection connection, Ledger ledger, String sql, int in, int out) throws Exception {
            try (CallableStatement call = connection.prepareCall(sql)) {
                call.setInt(in, 21);
                call.registerOutParameter(out, Types.INTEGER);
                ledger.call(sql, call::execute);
                return call.getInt(out);
            }
        }
    }
}
