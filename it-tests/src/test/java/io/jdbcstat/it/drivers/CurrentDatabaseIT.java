package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each row names the database that the server says its statement ran in. */
class CurrentDatabaseIT {
    @Test
    void rowsFollowSetCatalogAndUse() {
        everyDriverAgreesWithTheServer(Product.MARIADB);
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MYSQL_CACHING", "MARIADB_CACHING"})
    void everyDriverAgreesWithTheServer(Product product) {
        Outcome outcome = Audit.watched(product.scenario(App.class, "run"));

        for (String alias : List.of("fresh", "kept", "unused", "plain")) {
            assertThat(outcome.snapshot().rows("as " + alias).stream()
                            .flatMap(row ->
                                    Collections.nCopies(
                                            (int) row.calls(), row.text("db").replaceFirst(".*/", ""))
                                            .stream()))
                    .as(alias)
                    .containsExactlyInAnyOrderElementsOf(outcome.stdout()
                            .lines()
                            .filter(line -> line.startsWith(alias + " in "))
                            .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                            .toList());
        }
        assertThat(outcome.snapshot().rows("as fresh")).hasSize(3);
    }

    static final class App {
        static void run(String url, Ledger ledger) throws Exception {
            Connection connection = DriverManager.getConnection(url);
            String first = connection.getCatalog();
            ledger.execute(
                    connection, "create database " + first + "_b", "create database `" + first + "-Tenant_20240101`");
            PreparedStatement kept = connection.prepareStatement("select database() as kept");
            report(connection, kept);
            PreparedStatement unused = connection.prepareStatement("select database() as unused");
            Statement plain = connection.createStatement();
            connection.setCatalog(first + "_b");
            report(connection, kept);
            report("unused", unused.executeQuery());
            report("plain", plain.executeQuery("select database() as plain"));
            connection.setCatalog(first);
            ledger.execute(connection, "/* tenant */ USE `" + first + "-Tenant_20240101`");
            report(connection, kept);
            ledger.execute(connection, "use missing");
            report(connection, kept);
        }

        private static void report(Connection connection, PreparedStatement kept) throws SQLException {
            System.out.println("fresh in " + Witness.ask(connection, "select database() as fresh"));
            report("kept", kept.executeQuery());
        }

        private static void report(String alias, ResultSet rows) throws SQLException {
            try (rows) {
                rows.next();
                System.out.println(alias + " in " + rows.getString(1));
            }
        }
    }
}
