package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.SqlToken;
import java.util.List;

/**
 * Lets through only one statement of a kind that EXPLAIN plans without running it.
 *
 * <p>A snapshot is untrusted, and the simple protocol runs whatever follows a semicolon. The only place where we allow
 * one is a quoted name, so the server must see those names begin and end where we do. Hence nothing else that quotes
 * may be there: no string, no dollar quote and no comment. Our own normalised texts have none of them.
 */
final class SafeSql {
    private SafeSql() {}

    static void check(List<SqlToken> tokens) throws ServerException {
        if (!SqlToken.isQueryOrWrite(tokens)) {
            throw new ServerException("only a SELECT, WITH, INSERT, UPDATE, DELETE or MERGE is explained");
        }
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            boolean touched = i + 1 < tokens.size() && !tokens.get(i + 1).spaced();
            String next = touched ? tokens.get(i + 1).text() : "";
            if (token.is(";")) {
                throw refusal("a semicolon");
            }
            if (token.is("'") || opensDollarQuote(token)) {
                throw refusal("a string");
            }
            if ((token.is("-") && next.equals("-")) || (token.is("/") && next.equals("*"))) {
                throw refusal("a comment");
            }
            if (token.is("\"", "\\") || token.text().indexOf('\0') >= 0) {
                throw refusal("an unclosed quote, a backslash or a NUL");
            }
        }
    }

    /** In {@code 1e1$x$} the server ends a number where we see a word, so a word may hold one dollar sign only. */
    private static boolean opensDollarQuote(SqlToken token) {
        return token.is("$")
                || (token.isWord() && token.text().indexOf('$') != token.text().lastIndexOf('$'));
    }

    private static ServerException refusal(String found) {
        return new ServerException(
                "the text has " + found + ", so it may be more than one statement and is not sent to the server");
    }
}
