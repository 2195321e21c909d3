package io.jdbcstat.sql;

/**
 * Finds strings in double quotes where those also hold names: SQLite takes {@code "x"} as a string if no column has
 * that name, and SQL Server does with {@code QUOTED_IDENTIFIER OFF}. Without a catalog only the place can tell, so what
 * stands where programs write values is one, unless a dot or a bracket shows it to be a name.
 */
final class QuotedStrings {
    private static final String BEFORE_VALUE = "like glob regexp match between in is escape then else default";
    private static final String BEFORE_VALUES = "values attach pragma print raiserror";
    private static final String BEFORE_EXPRESSIONS = "select where set having returning";
    private static final String BEFORE_NAMES =
            "from join on into insert update delete create alter drop order group constraint references collate";

    /** The bracket after any other word in an expression holds a function's arguments. */
    private static final String NO_FUNCTIONS = "conflict using over by on and or not as from join select where";

    // One bit for each open bracket, the innermost lowest.
    /** A value may stand here. */
    private long here;
    /** A value may stand after the next comma. */
    private long afterComma;

    private boolean hasTables;
    private boolean inExpression;
    private boolean inBetween;
    private boolean afterFunction;
    private boolean afterWhen;
    private boolean afterDot;

    /** Whether the lexer's current token is one that this class decides on. */
    static boolean concern(Lexer lexer, int token) {
        return token == Token.QUOTED_NAME
                && lexer.dialect.has(Dialect.Rule.QUOTED_NAMES_MAY_BE_STRINGS)
                && lexer.sql.charAt(lexer.start) == '"';
    }

    /** From here on it must see every token of the text. */
    void reset(String sql) {
        hasTables = false;
        for (int at = 0; at < sql.length() && !hasTables; at++) {
            hasTables = sql.regionMatches(true, at, "from", 0, "from".length());
        }
        startStatement();
    }

    /** Whether the lexer's current token is such a string. */
    boolean isString(Lexer lexer, int token, boolean followsOperand) {
        boolean string = concern(lexer, token)
                && !followsOperand
                && !afterDot
                && ".(".indexOf(lexer.nextChar()) < 0
                && ((here & 1) != 0 || (afterWhen && lexer.nextIs("then")));
        boolean word = token == Token.WORD && !afterDot;
        if (word) {
            word(lexer);
        } else {
            symbol(token);
        }
        afterFunction = word && inExpression && !lexer.is(NO_FUNCTIONS);
        afterWhen = word && lexer.is("when");
        afterDot = token == '.';
        return string;
    }

    private void word(Lexer lexer) {
        if (lexer.is(BEFORE_VALUE) || (inBetween && lexer.is("and"))) {
            here |= 1;
            inBetween = lexer.is("between");
        } else if (lexer.is("and or when end as")) {
            here &= ~1L;
        } else if (lexer.is(BEFORE_VALUES) || (!hasTables && lexer.is("select"))) {
            here |= 1;
            afterComma |= 1;
        } else if (lexer.is(BEFORE_EXPRESSIONS) || lexer.is(BEFORE_NAMES)) {
            here &= ~1L;
            afterComma &= ~1L;
            inExpression = lexer.is(BEFORE_EXPRESSIONS) || (inExpression && !lexer.is("insert into create alter"));
        }
    }

    private void symbol(int token) {
        switch (token) {
            case '=', '<', '>', '|', '+' -> here |= 1;
            case ',' -> here = (here & ~1L) | (afterComma & 1);
            case '(' -> {
                afterComma = afterComma << 1 | (here & 1) | (afterFunction ? 1 : 0);
                here = here << 1 | (here & 1);
            }
            case ')' -> {
                here >>>= 1;
                afterComma >>>= 1;
            }
            case ';' -> startStatement();
            default -> {}
        }
    }

    private void startStatement() {
        here = 0;
        afterComma = 0;
        inExpression = false;
        inBetween = false;
        afterFunction = false;
        afterWhen = false;
        afterDot = false;
    }
}
