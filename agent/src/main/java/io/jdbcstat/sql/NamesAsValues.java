package io.jdbcstat.sql;

/** Finds names that are shown as values: those of savepoints, cursors and prepared statements, which programs number. */
final class NamesAsValues {
    /** The words that this class, or {@link BareValues}, must see. */
    static final String FIRST_WORDS = "savepoint release rollback save declare cursor open fetch move close current"
            + " prepare execute deallocate drop create alter pragma";

    private static final int NOWHERE = -1;
    private static final String DIRECTIONS = "next prior first last absolute relative all forward backward";
    private static final String CURSOR_OPTIONS = "binary insensitive asensitive sensitive no scroll dynamic";

    /** What stands in the place of a name in a statement of another kind, such as PREPARE TRANSACTION. */
    private static final String NO_NAMES = "all into transaction commit immediate procedure function block statement"
            + " master symmetric throw raiserror print goto with without for return";

    /** Where the name of a savepoint, a cursor or a prepared statement is expected. */
    private int nameAt = NOWHERE;
    /** It is one only if CURSOR follows. */
    private boolean declared;

    void reset() {
        nameAt = NOWHERE;
    }

    boolean isIdle() {
        return nameAt == NOWHERE;
    }

    /** Looks at the lexer's current word, which is one of {@link #FIRST_WORDS}. */
    void see(Lexer lexer, boolean startsStatement) {
        if (nameAt == NOWHERE) {
            int before = beforeName(lexer, startsStatement);
            nameAt = before == NOWHERE ? NOWHERE : lexer.skipBlanks(before);
            declared = lexer.is("declare");
        }
    }

    /** Whether the lexer's current token is such a name. */
    boolean isValue(Lexer lexer, int token) {
        if (lexer.start < nameAt) {
            return false;
        }
        boolean there = lexer.start == nameAt;
        nameAt = NOWHERE;
        return there && isName(lexer, token);
    }

    private boolean isName(Lexer lexer, int token) {
        boolean word = token == Token.WORD && lexer.sql.charAt(lexer.start) != '@' && !lexer.is(NO_NAMES);
        if (!(word || token == Token.QUOTED_NAME) || lexer.nextChar() == '.') {
            return false;
        }
        int at = lexer.end;
        for (int options = 0; declared && options < 4; options++) {
            at = lexer.skip(CURSOR_OPTIONS, at);
        }
        return !declared || lexer.after("cursor", at) >= 0;
    }

    /** The position after which the name stands that the current word announces. */
    private static int beforeName(Lexer lexer, boolean startsStatement) {
        int at = lexer.end;
        // These words are reserved in SQL Server, where a statement may start anywhere.
        boolean sqlServer = lexer.dialect == Dialect.SQLSERVER;
        if (lexer.is("current")) {
            return lexer.after("of", at);
        }
        if (lexer.is("save")) {
            return lexer.after("tran transaction", at);
        }
        if (lexer.is("rollback")) {
            int to = lexer.after("to", lexer.skip("work transaction", at));
            return to >= 0 ? lexer.skip("savepoint", to) : sqlServer ? beforeTransactionName(lexer) : NOWHERE;
        }
        if (lexer.is("cursor")) {
            return lexer.dialect == Dialect.ORACLE ? at : NOWHERE;
        }
        if (lexer.is("fetch move") && (startsStatement || sqlServer)) {
            return beforeFetchedCursor(lexer, startsStatement);
        }
        if (lexer.is("declare open close deallocate") && (startsStatement || sqlServer)) {
            return lexer.skip("global prepare", at);
        }
        if (!startsStatement) {
            return NOWHERE;
        }
        if (lexer.is("release")) {
            return lexer.skip("savepoint", lexer.skip("to", at));
        }
        if (lexer.is("drop")) {
            return lexer.after("prepare", at);
        }
        return lexer.is("savepoint prepare") || (lexer.is("execute") && executesPrepared(lexer.dialect)) ? at : NOWHERE;
    }

    /** The name is optional, so a keyword starts the next statement. */
    private static int beforeTransactionName(Lexer lexer) {
        int at = lexer.after("tran transaction", lexer.end);
        return at < 0 || lexer.keywordAfter(at) != 0 ? NOWHERE : at;
    }

    /** Within a statement only FROM tells a cursor from {@code FETCH NEXT 10 ROWS}. */
    private static int beforeFetchedCursor(Lexer lexer, boolean startsStatement) {
        int at = lexer.skipCount(lexer.skip("all", lexer.skip(DIRECTIONS, lexer.end)));
        int from = lexer.after("from in", at);
        return from >= 0 ? lexer.skip("global", from) : startsStatement ? at : NOWHERE;
    }

    /** Elsewhere EXECUTE runs a procedure or a task, or may do so. */
    private static boolean executesPrepared(Dialect dialect) {
        return dialect != Dialect.SQLSERVER
                && dialect != Dialect.ORACLE
                && dialect != Dialect.SNOWFLAKE
                && dialect != Dialect.UNKNOWN;
    }
}
