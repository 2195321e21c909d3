package io.jdbcstat.sql;

/** Tells what a text does. Of several statements, the first that is no utility statement decides. */
final class KindFinder {
    private static final String WRITES = "insert update delete merge replace upsert";
    private static final String SQLSERVER_STARTS =
            "select insert update delete merge exec execute create alter grant revoke deny";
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
        for (boolean more = toFirstWord(); more; more = toNextStatement()) {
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

    /** SQL Server needs no semicolon, as in {@code SET NOCOUNT ON SELECT ...} or {@code IF ... UPDATE ...}. */
    private boolean toNextStatement() {
        boolean runsOn = dialect == Dialect.SQLSERVER && lexer.is("set declare if while begin use");
        boolean afterFor = false;
        int depth = 0;
        for (int token = next(); token != Token.END && token != ';'; token = next()) {
            depth += token == '(' ? 1 : token == ')' ? -1 : 0;
            boolean word = runsOn && token == Token.WORD && depth == 0;
            if (word && !afterFor && lexer.is(SQLSERVER_STARTS)) {
                return true;
            }
            afterFor = word && lexer.is("for");
        }
        return toFirstWord();
    }

    private int next() {
        int token = lexer.next();
        while (token == Token.HINT_OPEN) {
            lexer.skipHint();
            token = lexer.next();
        }
        return token;
    }
}
