package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.SqlToken;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.core.Parser;
import org.postgresql.core.ServerVersion;
import org.postgresql.jdbc.EscapeSyntaxCallMode;

/** Replaces JDBC's escapes in braces as pgjdbc does before it sends a statement, with pgjdbc's own code. */
public final class DriverEscapes {
    /** Some functions repeat an argument, so each level can multiply the text. */
    private static final int MAX_DEPTH = 4;

    private DriverEscapes() {}

    /** A text that the driver would refuse comes back as it is. */
    public static String replace(String sql, EscapeSyntaxCallMode callMode) {
        if (sql.indexOf('{') < 0 || depth(SqlToken.split(sql)) > MAX_DEPTH) {
            return sql;
        }
        try {
            // The driver knows these three only with their string.
            String typed = sql.replaceAll("\\{d (\\?|\\$\\d+)}", "date $1")
                    .replaceAll("\\{t (\\?|\\$\\d+)}", "time $1")
                    .replaceAll("\\{ts (\\?|\\$\\d+)}", "timestamp $1");
            String replaced = Parser.replaceProcessing(typed, true, true);
            return Parser.modifyJdbcCall(replaced, true, ServerVersion.v13.getVersionNum(), callMode)
                    .getSql();
        } catch (SQLException | IndexOutOfBoundsException malformed) {
            return sql;
        }
    }

    private static int depth(List<SqlToken> tokens) {
        int depth = 0;
        int deepest = 0;
        for (SqlToken token : tokens) {
            depth = Math.max(0, depth + (token.is("{") ? 1 : token.is("}") ? -1 : 0));
            deepest = Math.max(deepest, depth);
        }
        return deepest;
    }
}
