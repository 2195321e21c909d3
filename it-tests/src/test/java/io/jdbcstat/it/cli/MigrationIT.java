package io.jdbcstat.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A snapshot and a save file that commit fe92bfc wrote, with normaliser version 1. Their 57 calls include chains of OR
 * in three lengths, four savepoints, a cut text, and a loop that followed one of the chains.
 */
class MigrationIT {
    private static final String CHAIN = "select id from item where id > ? or ...";
    private static final Cli CLI = Cli.CURRENT;

    @TempDir
    Path folder;

    public static final class App {
        private App() {}

        public static void main(String[] args) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:shop");
                    Statement statement = connection.createStatement()) {
                statement.execute("create table item (id int primary key, v int)");
                statement.execute("select id from item where id > 0" + " or id > 0".repeat(8));
            }
        }
    }

    @Test
    void aSnapshotOpensWholeAndNamesNoOldId() throws IOException {
        String json = CLI.output("dump", released("snapshot"), "--format", "json");

        Dump dump = Dump.parse(json);
        assertThat(dump.totalCalls()).isEqualTo(57);
        assertThat(dump.row(CHAIN).calls()).isEqualTo(10);
        assertThat(dump.row("savepoint ?").calls()).isEqualTo(4);
        assertThat(dump.row("select v + v").text("queryid")).isEqualTo("377531aeca0f8cfd");
        assertThat(dump.row("create table").text("queryid")).isEqualTo("621d784be7e44d2d");
        String chain = dump.row(CHAIN).text("queryid");
        assertThat(json)
                .contains("after statement " + chain, "\"preceding_queryid\":\"" + chain)
                .doesNotContain("c8a7b914e0b3e30b", "32504affb31c0846", "e0c8fbb07785e31c", "6fd4a0e52e6120b4")
                .doesNotContain("sp_4", "alias_123");
    }

    @Test
    void diffAndMergePairItsRowsWithTodays() throws IOException {
        Path today = folder.resolve("today.json");
        app("dump_on_exit=" + today).quietly();
        Path merged = folder.resolve("merged.json");

        CLI.output("merge", released("snapshot"), today, "-o", merged);
        String diff = CLI.output("diff", released("snapshot"), today, "--format", "csv");

        assertThat(CLI.dump(merged).row(CHAIN).calls()).isEqualTo(11);
        assertThat(diff.lines().filter(line -> line.contains("where id > ?"))).hasSize(1);
    }

    @Test
    void aSaveFileIsRestoredIntoTodaysRows() throws IOException {
        Path saved = released("save");

        app("save=" + saved).quietly();

        assertThat(Files.readString(saved)).contains("\"normaliser_version\":3").doesNotContain("c8a7b914e0b3e30b");
        Dump dump = CLI.dump(saved);
        assertThat(dump.totalCalls()).isEqualTo(59);
        assertThat(dump.row(CHAIN).calls()).isEqualTo(11);
    }

    @Test
    void aSaveFileOfANewerVersionIsLeftAsItIs() throws IOException {
        Path saved = released("save");
        String newer = Files.readString(saved).replace("\"normaliser_version\":1", "\"normaliser_version\":99");
        Files.writeString(saved, newer);

        assertThat(app("save=" + saved).successfully().stderr()).contains("not restored", "99");
        assertThat(saved).hasContent(newer);
    }

    private static Outcome app(String setting) {
        return Fork.of(App.class)
                .libraries("h2")
                .agentExactly("sample_rate=1," + setting)
                .run();
    }

    private Path released(String name) throws IOException {
        Path copy = folder.resolve(name + ".json");
        try (InputStream in = getClass().getResourceAsStream("version-1-" + name + ".json")) {
            Files.write(copy, in.readAllBytes());
        }
        return copy;
    }
}
