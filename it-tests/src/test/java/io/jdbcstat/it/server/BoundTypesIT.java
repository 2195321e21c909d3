package io.jdbcstat.it.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent learns from pgjdbc's own state, behind a pool: the types of values, and what a service stands for. */
class BoundTypesIT {
    private static final String URL = "jdbc:postgresql://?service=shop";

    private static Database shop;
    private static Path services;
    private static Outcome outcome;
    private static Dump dump;

    @BeforeAll
    static void runTheApplication(@TempDir Path folder) throws IOException {
        shop = Release.DEBIAN.newDatabase();
        shop.execute(
                "create table t (id bigint, name text, ref uuid)",
                "create sequence lookups",
                "create function slow_at_last() returns bool language sql as 'select pg_sleep(case nextval(''lookups'') when "
                        + (Application.QUICK_LOOKUPS + 1) + " then 0.2 else 0 end) is not null'");
        services = Files.write(
                folder.resolve("services"),
                List.of(
                        "[shop]",
                        "host=" + Database.HOST,
                        "port=" + shop.port(),
                        "dbname=" + shop.name(),
                        "user=" + Database.USER,
                        "password=" + Database.PASSWORD));
        outcome = Fork.of(Application.class)
                .libraries("postgresql", "HikariCP")
                .env("PGSERVICEFILE", services.toString())
                .agent()
                .run()
                .quietly();
        dump = outcome.snapshot();
    }

    @Test
    void eachValueHasItsTypeAndNoValueIsKept() {
        assertThat(dump.row("select ref").texts("parameter_types"))
                .containsExactly("varchar infix", "uuid", "int8[]", "unknown", "unknown literal");
        assertThat(dump.row("insert into").texts("parameter_types")).containsExactly("int8,varchar");
        assertThat(dump.row("delete from").texts("parameter_types")).containsExactly("numeric literal");
        assertThat(dump.toString()).doesNotContain("s3cret");
    }

    @Test
    void oneSlowCallThatBindsOtherwiseIsNoticedAmongMany() {
        List<Entry> bindings = dump.row("select name").list("bindings");

        assertThat(bindings)
                .map(binding -> binding.texts("parameter_types").get(0))
                .containsExactly("int8", "numeric");
        assertThat(bindings.get(1).text("call_site")).contains("withDecimal");
    }

    @Test
    void aServiceIsLabelledWithItsDatabaseOnBothSides() {
        assertThat(dump.rows())
                .allMatch(row -> shop.bareUrl().equals("jdbc:" + row.text("db"))
                        && row.text("user").equals(Database.USER));
        String joined = Cli.CURRENT
                .fork("dump", outcome.directory().resolve("exit.json"), "--format", "json", "--server", URL)
                .env("PGSERVICEFILE", services.toString())
                .run()
                .quietly()
                .stdout();
        assertThat(Dump.parse(joined).row("delete from").object("server").calls())
                .isOne();
    }

    public static final class Application {
        private static final int QUICK_LOOKUPS = 1000;
        private static final String LOOKUP = "select name from t where id = ? and slow_at_last()";

        private Application() {}

        public static void main(String[] arguments) throws SQLException {
            try (HikariDataSource pool = new HikariDataSource()) {
                pool.setJdbcUrl(URL);
                try (Connection connection = pool.getConnection()) {
                    ofEachKind(connection);
                    for (int i = 0; i < QUICK_LOOKUPS; i++) {
                        withLong(connection);
                    }
                    withDecimal(connection);
                }
            }
        }

        private static void ofEachKind(Connection connection) throws SQLException {
            try (PreparedStatement insert = connection.prepareStatement(
                            "insert into t (id, name) values (?, ?)", Statement.RETURN_GENERATED_KEYS);
                    PreparedStatement query = connection.prepareStatement(
                            "select ref from t where name like ? and ref = ? and id = any(?) and id <> ? and name <> 's3cret'");
                    Statement plain = connection.createStatement()) {
                insert.setLong(1, 1);
                insert.setString(2, "s3cret");
                insert.addBatch();
                insert.executeBatch();
                query.setString(1, "%s3cret");
                query.setObject(2, UUID.randomUUID());
                query.setObject(3, new long[] {1});
                query.setObject(4, "2", Types.OTHER);
                query.execute();
                plain.execute("delete from t where id = 2.5");
            }
        }

        private static void withLong(Connection connection) throws SQLException {
            try (PreparedStatement lookup = connection.prepareStatement(LOOKUP)) {
                lookup.setLong(1, 1);
                lookup.execute();
            }
        }

        private static void withDecimal(Connection connection) throws SQLException {
            try (PreparedStatement lookup = connection.prepareStatement(LOOKUP)) {
                lookup.setBigDecimal(1, BigDecimal.ONE);
                lookup.execute();
            }
        }
    }
}
