package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.inThreads;
import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.read;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** pgbench's select-only and TPC-B-like scripts, plain and prepared: the server counts what the agent counts. */
class AgainstTheServerIT {
    private static final int THREADS = 4;
    private static final int ROUNDS = 60;
    private static final int ACCOUNTS = 500;
    private static final String SELECT = "select abalance from accounts where aid = ?";
    private static final String RANGE = "select aid from accounts where aid < ?";
    private static final String ACCOUNT = "update accounts set abalance = abalance + ? where aid = ?";
    private static final String TELLER = "update tellers set tbalance = tbalance + ? where tid = ?";
    private static final String BRANCH = "update branches set bbalance = bbalance + ? where bid = ?";
    private static final String HISTORY = "insert into history (tid, bid, aid, delta) values (?, ?, ?, ?)";
    private static final List<String> STATEMENTS = List.of(SELECT, RANGE, ACCOUNT, TELLER, BRANCH, HISTORY);

    @Test
    void callsAndRowsEqualPgStatStatementsAndTimeIsNoLess() throws SQLException {
        Database database = Installed.postgres();
        database.execute("create extension pg_stat_statements");
        Dump dump = run(database, THREADS, "postgresql", "generate_series(0, " + (ACCOUNTS - 1) + ") seq");

        for (String sql : STATEMENTS) {
            Entry ours = dump.row(start(sql));
            double[] theirs = totals(database, sql, """
                    select sum(calls), sum(rows), sum(total_exec_time) from pg_stat_statements
                    where dbid = (select oid from pg_database where datname = current_database())
                    and replace(query, ' ', '') like ?""");
            assertThat(ours.number("calls"))
                    .as(sql)
                    .isGreaterThanOrEqualTo(THREADS * ROUNDS)
                    .isEqualTo(theirs[0]);
            assertThat(ours.number("rows")).as(sql).isEqualTo(theirs[1]);
            assertThat(ours.number("total_exec_time")).as(sql).isGreaterThanOrEqualTo(theirs[2]);
        }
    }

    @Test
    void callsEqualMariaDbsDigests() throws SQLException {
        Database database = Installed.mariadb();
        // With sessions running at once, the server's own count can come out short.
        Dump dump = run(database, 1, "mariadb-java-client", "seq_0_to_" + (ACCOUNTS - 1));

        for (String sql : STATEMENTS) {
            double[] theirs = totals(database, sql, """
                    select sum(count_star) from performance_schema.events_statements_summary_by_digest
                    where schema_name = database() and lower(replace(replace(digest_text, '`', ''), ' ', '')) like ?""");
            assertThat(dump.row(start(sql)).number("calls"))
                    .as(sql)
                    .isGreaterThanOrEqualTo(THREADS * ROUNDS)
                    .isEqualTo(theirs[0]);
        }
    }

    private static Dump run(Database database, int connections, String driver, String numbers) {
        database.execute(
                "create table accounts (aid int primary key, abalance int)",
                "create table tellers (tid int primary key, tbalance int)",
                "create table branches (bid int primary key, bbalance int)",
                "create table history (tid int, bid int, aid int, delta int)",
                "insert into accounts select seq, 0 from " + numbers,
                "insert into tellers select seq, 0 from " + numbers + " where seq < 10",
                "insert into branches values (1, 0)");
        return Fork.of(Pgbench.class, database.url(), connections)
                .libraries(driver, "HikariCP")
                .agent()
                .run()
                .quietly()
                .snapshot();
    }

    /** Up to the first value, where each side has its own spelling. */
    private static String start(String sql) {
        return sql.substring(0, sql.indexOf('?')).replace(" ", "").toLowerCase(Locale.ROOT);
    }

    private static double[] totals(Database database, String sql, String question) throws SQLException {
        try (Connection connection = database.connect();
                PreparedStatement statement = connection.prepareStatement(question)) {
            statement.setString(1, start(sql) + "%");
            try (ResultSet answer = statement.executeQuery()) {
                answer.next();
                double[] totals = new double[answer.getMetaData().getColumnCount()];
                for (int i = 0; i < totals.length; i++) {
                    totals[i] = answer.getDouble(i + 1);
                }
                return totals;
            }
        }
    }

    record Pgbench(Connection connection, Random random) {
        public static void main(String[] arguments) throws Exception {
            try (HikariDataSource pool = pool(arguments[0], Integer.parseInt(arguments[1]))) {
                inThreads(THREADS, thread -> {
                    Random random = new Random(thread);
                    repeat(ROUNDS, () -> {
                        try (Connection connection = pool.getConnection()) {
                            new Pgbench(connection, random).round();
                        }
                    });
                });
            }
        }

        void round() throws SQLException {
            // Some accounts do not exist, so that rows differ from calls.
            int account = random.nextInt(ACCOUNTS + 50);
            int teller = random.nextInt(10);
            int delta = random.nextInt(-5000, 5000);
            send(SELECT, account);
            send(RANGE, random.nextInt(20));
            connection.setAutoCommit(false);
            send(ACCOUNT, delta, account);
            send(SELECT, account);
            send(TELLER, delta, teller);
            send(BRANCH, delta, 1);
            send(HISTORY, teller, 1, account, delta);
            connection.commit();
        }

        void send(String sql, Object... values) throws SQLException {
            if (random.nextBoolean()) {
                prepared(connection, sql, values);
                return;
            }
            String text = sql.replace("?", "%s").formatted(values);
            try (Statement statement = connection.createStatement()) {
                if (text.startsWith("select")) {
                    read(statement.executeQuery(text));
                } else {
                    statement.executeUpdate(text);
                }
            }
        }
    }
}
