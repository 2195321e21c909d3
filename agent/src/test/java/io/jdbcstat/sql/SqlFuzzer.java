package io.jdbcstat.sql;

import static io.jdbcstat.sql.Invariants.require;

import io.jdbcstat.url.JdbcUrl;
import io.jdbcstat.url.UrlParser;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The target of {@code scripts/fuzz}. Each input is read as SQL, as a literal, and as a URL. */
public final class SqlFuzzer {
    private static final List<Dialect> DIALECTS = List.of(Dialect.values());
    private static final List<String> URL_STARTS = List.of(
            "", "jdbc:", "jdbc:mysql://", "jdbc:sqlserver://", "jdbc:oracle:thin:", "jdbc:h2:", "jdbc:postgresql:");

    private SqlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String input = new String(data, StandardCharsets.UTF_8);
        // The length picks the dialect and the scheme, so that a line of SQL is a seed as it stands.
        Dialect dialect = DIALECTS.get(data.length % DIALECTS.size());
        NormalisedSql result = Invariants.check(input, dialect);
        require(Invariants.check(" " + input, dialect).equals(result), "a space splits the group", input, dialect);
        new Normaliser().renormalise(input, dialect);
        DatabaseSwitch.afterUse("use " + input, dialect);
        checkAsLiteral(input, dialect);
        JdbcUrl url = JdbcUrl.parse(URL_STARTS.get(data.length % URL_STARTS.size()) + input);
        require(url.label().length() <= UrlParser.MAX_LABEL_CHARS, "label too long", input, url.dialect());
    }

    private static void checkAsLiteral(String contents, Dialect dialect) {
        String escaped = (dialect.has(Dialect.Rule.BACKSLASH_ESCAPES) ? contents.replace("\\", "\\\\") : contents)
                .replace("'", "''");
        String shown = Invariants.check("SELECT '" + escaped + "', b", dialect).text();
        boolean hidden = shown.equals("select ?, b") || (dialect == Dialect.UNKNOWN && shown.equals("select ?"));
        require(hidden, "a literal shows", contents, dialect);
    }
}
