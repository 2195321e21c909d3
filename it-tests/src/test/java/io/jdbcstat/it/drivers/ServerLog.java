package io.jdbcstat.it.drivers;

import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;

/** What a server says that it received for one database. */
final class ServerLog {
    private static final String POSTGRES = """
            select query, calls from pg_stat_statements s join pg_database d on d.oid = s.dbid where datname = ?""";
    private static final String MARIADB = """
            select digest_text, count_star from performance_schema.events_statements_summary_by_digest
            where schema_name = ?""";

    private ServerLog() {}

    static Map<String, Long> callsByStatement(Database database) throws SQLException {
        boolean postgres = database.subprotocol().equals("postgresql");
        // From another database, so that asking leaves no trace in this one.
        Database observer = new Database(database.subprotocol(), database.port(), postgres ? "postgres" : "mysql");
        if (postgres) {
            observer.execute("create extension if not exists pg_stat_statements");
        }
        Map<String, Long> calls = new TreeMap<>();
        try (Connection connection = observer.connect();
                PreparedStatement query = connection.prepareStatement(postgres ? POSTGRES : MARIADB)) {
            query.setString(1, database.name());
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    // MySQL's driver names a savepoint at random.
                    String text =
                            rows.getString(1).replace(database.name(), "db").replaceAll("SAVEPOINT `.*", "SAVEPOINT");
                    calls.merge(text, rows.getLong(2), Long::sum);
                }
            }
        }
        return calls;
    }
}
