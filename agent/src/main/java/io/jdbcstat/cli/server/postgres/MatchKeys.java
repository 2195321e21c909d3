package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.SqlToken;
import io.jdbcstat.cli.server.plan.DriverEscapes;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.jdbc.EscapeSyntaxCallMode;

/**
 * Reduces our text of a statement and the server's to the same key. Both go through our normaliser; the rest undoes
 * what the driver and pg_stat_statements change on the way. An instance belongs to one thread.
 */
final class MatchKeys {
    /** What pgjdbc appends, in just this form, when the application asks for generated keys. */
    private static final Pattern ADDED_RETURNING = Pattern.compile("\nRETURNING [^\n]*+$");

    /** A type's name, with any size or brackets. */
    private static final String TYPE = "[\\w.\" ]++(?:\\(\\?(?:, \\?)?\\)[\\w ]*+)?(?:\\[])?";

    /** The one item that stands for a list of typed values. PostgreSQL 18 drops the type when it folds such a list. */
    private static final Pattern TYPED_LIST = Pattern.compile("(?<= in \\(|array\\[)(?:\\?::" + TYPE + "|cast\\(\\? as "
            + TYPE + "\\)|(?:date|time|timestamp|interval|uuid)[a-z ]*+\\?)(?=[)\\]])");

    private final Normaliser normaliser = new Normaliser();

    /** A call in braces has two, since a property of the connection decides what is sent. */
    List<String> ofOurs(long queryId, String text) {
        if (SqlToken.isCut(text) || text.indexOf('{') < 0) {
            return List.of(key(queryId, text));
        }
        return Stream.of(EscapeSyntaxCallMode.SELECT, EscapeSyntaxCallMode.CALL)
                .map(mode -> key(DriverEscapes.replace(text, mode)))
                .distinct()
                .toList();
    }

    /** The closest first: the application may have written that RETURNING itself. */
    List<String> ofServers(String sql) {
        Matcher returning = ADDED_RETURNING.matcher(sql);
        return returning.find() ? List.of(key(sql), key(sql.substring(0, returning.start()))) : List.of(key(sql));
    }

    private String key(String sql) {
        NormalisedSql normalised = normaliser.normalise(sql, Dialect.POSTGRESQL);
        return key(normalised.id(), normalised.text());
    }

    private static String key(long queryId, String text) {
        if (SqlToken.isCut(text)) {
            return Long.toHexString(queryId);
        }
        List<SqlToken> tokens = SqlToken.split(TYPED_LIST.matcher(text).replaceAll("..."));
        StringJoiner key = new StringJoiner(" ");
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            // The server counts each of several like statements in one text by itself.
            if (token.is(";") && i == tokens.size() - 2 && tokens.get(i + 1).is(SqlToken.FOLD)) {
                break;
            }
            // A plus before a number is part of it for us, and not for the server.
            if (token.is("+")
                    && i + 1 < tokens.size()
                    && tokens.get(i + 1).is(SqlToken.VALUE)
                    && !tokens.get(i + 1).spaced()) {
                continue;
            }
            key.add(token.is(SqlToken.QUESTION_MARK) || isConstantForTheServer(tokens, i) ? "?" : token.text());
        }
        return key.toString();
    }

    /** pg_stat_statements writes {@code extract($1 from d)} and {@code limit $1} for {@code year} and {@code all}, and so
     * for the form in {@code normalize(s, nfc)}. */
    private static boolean isConstantForTheServer(List<SqlToken> tokens, int i) {
        return (i >= 2 && tokens.get(i - 2).is("extract") && tokens.get(i - 1).is("("))
                || (i >= 1 && tokens.get(i - 1).is("limit") && tokens.get(i).is("all"))
                || (i >= 1 && tokens.get(i - 1).is(",") && tokens.get(i).is("nfc", "nfd", "nfkc", "nfkd"));
    }
}
