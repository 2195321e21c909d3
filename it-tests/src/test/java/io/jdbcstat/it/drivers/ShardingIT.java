package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.testbed.MavenArtifacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** ShardingSphere over two H2 databases, each behind HikariCP. */
@Tag("wide")
class ShardingIT {
    @Test
    void physicalStatementsCountUnderTheirOwnDatabaseAndNotInTheWrongLayer() {
        Dump dump = Audit.unharmed(() -> Fork.of(Scenario.class, "", App.class.getName(), "run")
                        .classPath(MavenArtifacts.withDependencies(
                                "org.apache.shardingsphere:shardingsphere-jdbc:5.5.2", "org.slf4j:slf4j-nop:1.7.36")))
                .snapshot();

        assertThat(figures(dump, "insert into orders")).containsExactlyInAnyOrder("h2:mem:ds0 2 2", "h2:mem:ds1 2 2");
        assertThat(figures(dump, "from orders where id = ?"))
                .containsExactlyInAnyOrder("h2:mem:ds0 2 2", "h2:mem:ds1 2 2");
        assertThat(figures(dump, "from orders order by")).containsExactlyInAnyOrder("h2:mem:ds0 1 2", "h2:mem:ds1 1 2");
        assertThat(dump.rows()).allMatch(row -> row.text("db").startsWith("h2:mem:"));
    }

    /** Database, calls and rows. */
    private static List<String> figures(Dump dump, String fragment) {
        return dump.rows(fragment).stream()
                .map(row -> row.text("db") + " " + row.calls() + " " + row.count("rows"))
                .toList();
    }

    static final class App {
        private static final String SHARD = """
                  ds%1$d:
                    dataSourceClassName: com.zaxxer.hikari.HikariDataSource
                    jdbcUrl: jdbc:h2:mem:ds%1$d;MODE=MYSQL;DATABASE_TO_UPPER=false
                    username: sa
                    password: ''
                """;
        private static final String RULES = """
                rules:
                - !SHARDING
                  tables:
                    orders:
                      actualDataNodes: ds${0..1}.orders
                      databaseStrategy:
                        standard: {shardingColumn: id, shardingAlgorithmName: parity}
                  shardingAlgorithms:
                    parity:
                      type: INLINE
                      props:
                        algorithm-expression: ds${id % 2}
                """;

        static void run(String url, Ledger ledger) throws Exception {
            Path settings = Path.of("shards.yaml").toAbsolutePath();
            Files.writeString(settings, "dataSources:\n" + SHARD.formatted(0) + SHARD.formatted(1) + RULES);
            Connection connection = DriverManager.getConnection("jdbc:shardingsphere:absolutepath:" + settings);
            connection.createStatement().execute("create table orders (id int primary key)");
            for (String sql : List.of("insert into orders (id) values (?)", "select id from orders where id = ?")) {
                PreparedStatement statement = connection.prepareStatement(sql);
                for (int id = 1; id <= 4; id++) {
                    statement.setInt(1, id);
                    if (sql.startsWith("select")) {
                        ledger.query(sql, statement::executeQuery);
                    } else {
                        ledger.update(sql, statement::executeUpdate);
                    }
                }
            }
            String everyShard = "select id from orders order by id";
            ledger.query(everyShard, connection.prepareStatement(everyShard)::executeQuery);
        }
    }
}
