package io.jdbcstat.sql;

/**
 * Finds strings in double quotes where those also hold names: SQLite takes {@code "x"} as a string if no column has
 * that name, and SQL Server does with {@code QUOTED_IDENTIFIER OFF}. Without a catalog only the place can tell, so what
 * stands where programs write values is one, unless a dot or a bracket shows it to be a name.
 */
final class QuotedStrings {
    private static final String BEFORE_VALUE = "like glob regexp match between in is escape then else default";
    private static final String BEFORE_VALUES = "values attach pragma print raiserror throw";
    private static final String BEFORE_EXPRESSIONS = "select where set having returning";
    private static final String BEFORE_NAMES =
            "from join on into insert update delete create alter drop order group constraint references collate";

    /** The bracket after any other word in an expression holds a function's arguments. */
    private static final String NO_FUNCTIONS = "conflict using over by on and or not as from join select where";

    /** Keeps the look-ahead linear: no token is read for more selects than this. */
    private static final int MAX_DEPTH = 16;

    private final Lexer ahead = new Lexer();

    // One bit for each open bracket, the innermost lowest.
    /** A value may stand here. */
    private long here;
    /** A value may stand after the next comma. */
    private long afterComma;

    private boolean inExpression;
    private boolean inBetween;
    private boolean afterFunction;
    private boolean afterWhen;
    private boolean afterDistinct;
    private boolean afterDot;
    /** The last word announced a value, though the {@link Keywords} may take it for a name. */
    private boolean announced;

    /** Whether the lexer's current token is one that this class decides on. */
    static boolean concern(Lexer lexer, int token) {
        return token == Token.QUOTED_NAME
                && lexer.dialect.has(Dialect.Rule.QUOTED_NAMES_MAY_BE_STRINGS)
                && lexer.sql.charAt(lexer.start) == '"';
    }

    /** Whether the lexer's current token is such a string. From {@link #startStatement} on, it must see every token. */
    boolean isString(Lexer lexer, int token, boolean followsOperand) {
        boolean string = concern(lexer, token)
                && (announced || !followsOperand)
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
        afterDistinct = word && lexer.is("distinct");
        announced = word && (lexer.is(BEFORE_VALUE) || lexer.is(BEFORE_VALUES) || (announced && lexer.is("database")));
        afterDot = token == '.';
        return string;
    }

    private void word(Lexer lexer) {
        if (lexer.is(BEFORE_VALUE)
                || (inBetween && lexer.is("and"))
                || (afterDistinct && lexer.is("from"))
                || (lexer.is("exec execute") && lexer.nextChar() == '(')) {
            here |= 1;
            inBetween = lexer.is("between");
        } else if (lexer.is("and or when end as")) {
            here &= ~1L;
        } else if (lexer.is(BEFORE_VALUES) || (lexer.is("select") && !hasTables(lexer))) {
            here |= 1;
            afterComma |= 1;
        } else if (lexer.is(BEFORE_EXPRESSIONS) || lexer.is(BEFORE_NAMES)) {
            here &= ~1L;
            afterComma &= ~1L;
            inExpression = lexer.is(BEFORE_EXPRESSIONS) || (inExpression && !lexer.is("insert into create alter"));
        }
    }

    /** Whether the select that the lexer's current word starts has a FROM of its own. */
    private boolean hasTables(Lexer lexer) {
        ahead.reset(lexer.sql, lexer.dialect, false);
        ahead.shown = lexer.shown;
        ahead.end = lexer.end;
        try {
            for (int depth = 0; depth >= 0 && depth < MAX_DEPTH; ) {
                int token = ahead.next();
                if (token == Token.END || token == Token.UNREADABLE || token == ';') {
                    return false;
                }
                if (depth == 0 && token == Token.WORD && ahead.is("from select where insert update delete")) {
                    return ahead.is("from");
                }
                depth += token == '(' ? 1 : token == ')' ? -1 : 0;
            }
            return false;
        } finally {
            ahead.sql = "";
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

    void startStatement() {
        here = 0;
        afterComma = 0;
        inExpression = false;
        inBetween = false;
        afterFunction = false;
        afterWhen = false;
        afterDistinct = false;
        afterDot = false;
        announced = false;
    }
}
