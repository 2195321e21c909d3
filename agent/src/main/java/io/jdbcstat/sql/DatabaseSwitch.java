package io.jdbcstat.sql;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads what a statement does to its connection: the database that a USE names, and a change of auto-commit. */
public final class DatabaseSwitch {
    private DatabaseSwitch() {}

    /** The database that a text which starts with USE leaves its connection in; null for any other text. */
    public static @Nullable String afterUse(String sql, Dialect dialect) {
        Lexer lexer = new Lexer();
        lexer.reset(sql, dialect, false);
        int token = lexer.next();
        if (token != Token.WORD || !lexer.is("use")) {
            return null;
        }
        String database = null;
        for (int before = ';'; token != Token.END; before = token, token = lexer.next()) {
            if (before == ';' && token == Token.WORD && lexer.is("use")) {
                String named = dialect == Dialect.SNOWFLAKE ? snowflakeDatabase(lexer) : nextName(lexer);
                database = named == null ? database : named;
            }
        }
        return database;
    }

    /**
     * Whether a SET turns auto-commit on. Null if its value is no plain one, or it sets something else, such as
     * CockroachDB's {@code autocommit_before_ddl} or HANA's {@code AUTOCOMMIT DDL}.
     */
    public static @Nullable Boolean autoCommitAfter(String sql, Dialect dialect) {
        Lexer lexer = new Lexer();
        lexer.reset(sql, dialect, false);
        boolean named = false;
        String value = "";
        for (int token = lexer.next(); token != Token.END; token = lexer.next()) {
            String text = sql.substring(lexer.start, lexer.end).replaceAll("['\"`]", "");
            if (!named) {
                named = Words.listed("autocommit @@autocommit", text);
            } else if (!Words.listed(": = to ;", text)) {
                if (!value.isEmpty()) {
                    return null;
                }
                value = text;
            }
        }
        if (Words.listed("1 on true", value)) {
            return true;
        }
        return Words.listed("0 off false", value) ? false : null;
    }

    /** USE also chooses a role, a warehouse or a schema, whose name may start with its database's. */
    private static @Nullable String snowflakeDatabase(Lexer lexer) {
        if (lexer.nextIs("role warehouse secondary")) {
            return null;
        }
        boolean schema = lexer.nextIs("schema");
        if (schema || lexer.nextIs("database")) {
            lexer.next();
        }
        String name = nextName(lexer);
        return lexer.nextChar() == '(' || (schema && lexer.nextChar() != '.') ? null : name;
    }

    private static @Nullable String nextName(Lexer lexer) {
        int token = lexer.next();
        String text = lexer.sql.substring(lexer.start, lexer.end);
        if (token == Token.WORD) {
            return lexer.dialect == Dialect.SNOWFLAKE ? text.toUpperCase(Locale.ROOT) : text;
        }
        if (token != Token.QUOTED_NAME) {
            return null;
        }
        String quote = text.substring(text.length() - 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }
}
