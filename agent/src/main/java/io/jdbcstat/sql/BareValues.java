package io.jdbcstat.sql;

/**
 * Finds names that a server takes as strings: the value of a setting, as in {@code SET app.user = ann}, the options of
 * CREATE SECRET, and the arguments of SQL Server's procedures, as in {@code EXEC greet ann}.
 */
final class BareValues {
    /** After one of these, the rest of a SET statement is a query; SQL Server needs no semicolon before the next. */
    private static final String VERBS = "select insert update delete merge exec execute create alter drop for";

    /** What may start SQL Server's next statement, besides the {@link Keywords}. */
    private static final String OTHER_STATEMENTS =
            "commit print throw raiserror goto waitfor use truncate break continue";

    /** What else may start SQL Server's first statement, which is otherwise a procedure's name. */
    private static final String OTHER_FIRST_WORDS =
            "add bulk call checkpoint copy dbcc deny describe disable dump enable"
                    + " explain get kill load readtext receive reconfigure rename replace revert revoke send setuser show"
                    + " shutdown table updatetext writetext";

    private static final String SYNTAX =
            "default off local session global persist none collate date time timestamp output out";

    private static final byte IDLE = 0;
    /** In a statement such as ALTER SESSION, where a setting follows SET. */
    private static final byte BEFORE_SET = 1;

    private static final byte SETTING_NAME = 2;
    private static final byte SETTING_VALUE = 3;
    private static final byte SECRET = 4;
    /** In <code>{call p(...)}</code>, which SQL Server's driver sends as EXEC. */
    private static final byte BEFORE_ARGUMENTS = 5;

    private static final byte ARGUMENTS = 6;

    private byte mode;
    private int depth;
    /** The token before this one announced a value. */
    private boolean announced;
    /** The words before this position belong to a name that stays, such as {@code app.user}. */
    private int keptUntil;

    void reset() {
        mode = IDLE;
    }

    boolean isIdle() {
        return mode == IDLE;
    }

    /** Looks at the lexer's current word, which is the first of a statement. */
    void seeFirstWord(Lexer lexer) {
        if (lexer.is("set pragma")) {
            enter(SETTING_NAME);
        } else if (lexer.is("alter") && lexer.nextIs("session system role user database")) {
            enter(BEFORE_SET);
        } else if (lexer.is("create") && createsSecret(lexer)) {
            enter(SECRET);
        }
    }

    /** Whether the lexer's current token, the first of a statement, starts a call that leaves its EXEC out. */
    static boolean startsCall(Lexer lexer, int token) {
        return lexer.dialect == Dialect.SQLSERVER
                && lexer.nextChar() != ':'
                && (token == Token.QUOTED_NAME
                        || (token == Token.WORD
                                && !isKeyword(lexer)
                                && !lexer.is(OTHER_STATEMENTS)
                                && !lexer.is(OTHER_FIRST_WORDS)));
    }

    /** The lexer's current token ends the name after EXEC. */
    void seeProcedure(Lexer lexer) {
        if (takesWordsAsStrings(lexer.dialect) && !lexer.is("as immediate procedure function statement block")) {
            enter(ARGUMENTS);
        }
    }

    /** The lexer's current token is the brace that opens a JDBC escape. */
    void seeEscape(Lexer lexer) {
        if (mode == IDLE && lexer.dialect == Dialect.SQLSERVER && (lexer.nextIs("call") || lexer.nextChar() == '?')) {
            enter(BEFORE_ARGUMENTS);
        }
    }

    /** Whether the lexer's current token is such a value, in which case the token is extended over all of it. */
    boolean isValue(Lexer lexer, int token) {
        boolean first = announced;
        announced = token == '=';
        depth += Token.opensBracket(token) ? 1 : Token.closesBracket(token) ? -1 : 0;
        if (mode == BEFORE_SET) {
            mode = token == Token.WORD && lexer.is("set") ? SETTING_NAME : mode;
        } else if (mode == BEFORE_ARGUMENTS) {
            enter(token == '(' ? ARGUMENTS : token == '}' ? IDLE : mode);
        } else if (mode == ARGUMENTS) {
            return isArgument(lexer, token, first);
        } else if (token == Token.WORD && lexer.is(VERBS) && lexer.nextChar() != '=') {
            mode = IDLE;
        } else if (mode == SECRET) {
            return depth > 0 && isOptionValue(lexer, token, first);
        } else if (mode == SETTING_VALUE) {
            return isSettingValue(lexer, token, first);
        } else if (announcesValue(lexer, token)) {
            mode = SETTING_VALUE;
            announced = true;
        }
        return false;
    }

    private void enter(byte next) {
        mode = next;
        depth = 0;
        announced = false;
        keptUntil = 0;
    }

    private boolean isArgument(Lexer lexer, int token, boolean first) {
        announced |= token == ',';
        boolean word = token == Token.WORD && depth == 0 && !lexer.is(SYNTAX);
        if (depth < 0 || token == '(' || (word && !first && (isKeyword(lexer) || lexer.is(OTHER_STATEMENTS)))) {
            mode = IDLE;
            return false;
        }
        return token == Token.QUOTED_NAME || (word && takeWord(lexer, first));
    }

    /** Options are written {@code (type s3, secret x)}, and the first word of each stays. */
    private boolean isOptionValue(Lexer lexer, int token, boolean first) {
        if (token != Token.WORD) {
            return isQuotedValue(lexer, token);
        }
        announced = !first && !lexer.is("type provider");
        return first && takeWord(lexer, true);
    }

    private boolean isSettingValue(Lexer lexer, int token, boolean first) {
        if (token != Token.WORD) {
            return isQuotedValue(lexer, token);
        }
        // In SQL Server no semicolon parts the value from the next statement.
        return depth == 0 && (first || lexer.dialect != Dialect.SQLSERVER) && takeWord(lexer, first);
    }

    private static boolean isQuotedValue(Lexer lexer, int token) {
        return token == Token.QUOTED_NAME
                && lexer.sql.charAt(lexer.start - 1) != '.'
                && ".(=".indexOf(lexer.nextChar()) < 0;
    }

    /** Takes all of {@code ann@example.com}, but no keyword, variable, function, role or name of the next setting. */
    private boolean takeWord(Lexer lexer, boolean first) {
        if (lexer.start < keptUntil) {
            return false;
        }
        int wordEnd = lexer.end;
        boolean syntax = isKeyword(lexer) || lexer.is(SYNTAX);
        lexer.extendOverBareValue();
        char next = lexer.nextChar();
        boolean variable = lexer.sql.charAt(lexer.start) == '@';
        boolean name = next == '(' || (next == '=' && !first) || lexer.nextIs("identified");
        if ((syntax && lexer.end == wordEnd) || variable || name) {
            keptUntil = lexer.end;
            lexer.end = wordEnd;
            return false;
        }
        return true;
    }

    private static boolean isKeyword(Lexer lexer) {
        return lexer.keywordAfter(lexer.start) != 0;
    }

    private static boolean announcesValue(Lexer lexer, int token) {
        return token == Token.WORD
                ? lexer.is("to role schema catalog path zone names language authorization")
                : token == '=' || token == '(';
    }

    private static boolean createsSecret(Lexer lexer) {
        int at = lexer.skip("persistent temporary", lexer.skip("replace", lexer.skip("or", lexer.end)));
        return lexer.after("secret", at) >= 0;
    }

    /** Sybase does too, which has no dialect of its own. */
    private static boolean takesWordsAsStrings(Dialect dialect) {
        return dialect == Dialect.SQLSERVER || dialect == Dialect.UNKNOWN;
    }
}
