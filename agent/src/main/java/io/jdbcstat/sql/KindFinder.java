package io.jdbcstat.sql;

/** Tells what a text does. Of several statements, the first that is no utility statement decides. */
final class KindFinder {
    private static final String WRITES = "insert update delete merge replace upsert";
    private static final String TRANSACTION_WORDS =
            "transaction tran work isolation read deferrable deferred immediate exclusive distributed";

    private final Lexer lexer = new Lexer();
    private final Dialect dialect;

    private KindFinder(String sql, Dialect dialect) {
        this.dialect = dialect;
        lexer.reset(sql, dialect, false);
    }

    static StatementKind kindOf(String sql, Dialect dialect) {
        return new KindFinder(sql, dialect).find();
    }

    private StatementKind find() {
        while (toFirstWord()) {
            if (lexer.is("select with values table")) {
                return containsWrite() ? StatementKind.WRITE : StatementKind.SELECT;
            }
            if (lexer.is(WRITES)) {
                return lexer.nextIs("statistics") && dialect == Dialect.SQLSERVER
                        ? StatementKind.UTILITY
                        : StatementKind.WRITE;
            }
            if (isCall()) {
                return StatementKind.CALL;
            }
            if (lexer.is("create alter")) {
                break; // the statements in a routine's body do not run now
            }
            skipStatement();
        }
        return StatementKind.UTILITY;
    }

    private boolean isCall() {
        if (lexer.is("begin")) {
            return lexer.nextChar() != ' '
                    && lexer.nextChar() != ';'
                    && !lexer.nextIs(TRANSACTION_WORDS)
                    && !(dialect == Dialect.POSTGRESQL && lexer.nextIs("not"));
        }
        if (lexer.is("declare")) {
            return dialect == Dialect.ORACLE;
        }
        return lexer.is("call") || (lexer.is("exec execute") && !lexer.nextIs("as"));
    }

    /** Passes over brackets, <code>{? =</code> and Oracle's {@code <<label>>}. */
    private boolean toFirstWord() {
        int before = Token.END;
        for (int token = next(); token != Token.END; token = next()) {
            if (token == Token.WORD && before != '<' && before != ':') {
                return true;
            }
            before = token;
        }
        return false;
    }

    /** A write stands next to a bracket of WITH or FINAL TABLE, unlike FOR UPDATE; a function has one after it. */
    private boolean containsWrite() {
        int before = Token.WORD;
        for (int token = next(); token != Token.END && token != ';'; token = next()) {
            if (token == Token.WORD && (before == '(' || before == ')') && lexer.is(WRITES)) {
                if (lexer.is("update delete") ? lexer.nextChar() != '(' : lexer.nextIs("into or ignore")) {
                    return true;
                }
                if (dialect == Dialect.SQLSERVER && lexer.is("insert merge")) {
                    return !lexer.nextIs("join"); // INTO is optional there
                }
            }
            before = token;
        }
        return false;
    }

    private void skipStatement() {
        int token;
        do {
            token = next();
        } while (token != Token.END && token != ';');
    }

    private int next() {
        int token = lexer.next();
        while (token == Token.HINT_OPEN) {
            do {
                token = lexer.next();
            } while (token != Token.COMMENT_CLOSE);
            token = lexer.next();
        }
        return token;
    }
}
