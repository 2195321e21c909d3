package io.jdbcstat.sql;

import org.jspecify.annotations.Nullable;

/**
 * Groups SQL texts. An instance belongs to one thread and keeps no text.
 *
 * <p>Tokens go from the {@link Lexer} through the rules here, which decide from the token before what is a value,
 * to the {@link ListFolder}, the {@link ChainFolder} and the {@link Output}. Every call starts by resetting all state, so one that ended in
 * an error leaves nothing behind.
 */
public final class Normaliser {
    public static final int VERSION = 3;
    public static final int MAX_TEXT_CHARS = 4096;

    /** No product allows 10,000 columns, so a longer number is no column's position. */
    private static final int MAX_ORDINAL_DIGITS = 4;

    /** What may follow BEGIN or LOOP as the first word of a block's statement. */
    private static final String BLOCK_VERBS =
            "insert update delete merge replace select call exec execute open fetch savepoint";

    private static final String CUT_AS_NAME = "jdbcstat_cut";

    private static final int NO_INSERT = -1;

    // What the previous token was.
    static final int STATEMENT_START = 0;
    static final int OPERAND = 1;
    static final int OPERATOR = 2;
    static final int DOT = 3;
    static final int STRING = 4;
    /** NOT, SET or ON: NULL is syntax. The last state that the {@link Skimmer} knows. */
    static final int NOT = 5;

    private static final int ORDER = 6;
    private static final int ORDER_ITEM_START = 7;
    private static final int IN = 8;
    private static final int ARRAY = 9;
    private static final int SUBSCRIPT_START = 10;
    /** IS or IS NOT: NULL, TRUE and FALSE are syntax. */
    private static final int IS = 11;

    static {
        // A class whose initialiser overflows the stack is lost for good, so none is left to a later, deeper call.
        new Normaliser().normalise("select alias_1 from (values (1))", Dialect.UNKNOWN);
    }

    private final Lexer lexer = new Lexer();
    private final Output out = new Output(lexer);
    private final ChainFolder chains = new ChainFolder(out);
    private final ListFolder lists = new ListFolder(out, chains);
    private final Skimmer skimmer = new Skimmer(out, chains);
    private final Passwords passwords = new Passwords();
    private final NamesAsValues names = new NamesAsValues();
    private final BareValues bareValues = new BareValues();
    private final Hints hints = new Hints();
    /** Made when first needed, as it is in two dialects only. */
    private @Nullable QuotedStrings quotedStrings;

    private int previous;
    private int literals;
    private boolean semicolonPending;
    private boolean inProcedureName;
    /** Since it was last cleared, a value that has no string's quotes was found. */
    private boolean hidSomething;
    /** Where the current statement starts; {@link #NO_INSERT} once it is known not to be an INSERT. */
    private int statementStart;
    /** Where the first statement of the last block starts. */
    private int blockStart;
    /** One bit for each open bracket, the innermost lowest: whether an ORDER BY or GROUP BY runs at that depth. */
    private long ordering;
    /** Likewise: whether the bracket is an array's subscript. */
    private int subscripts;

    /** The id that {@link #normalise} would give, without allocating. */
    public long fingerprint(String sql, Dialect dialect) {
        restart();
        // Most texts end here, before the cost of storing a reference to them.
        int skimmed = skim(sql, dialect, 0);
        if (skimmed < sql.length()) {
            lexer.shown = false;
            return read(sql, dialect, skimmed, null);
        }
        if (!chains.isFlat()) {
            chains.closeAll();
        }
        return Hashing.id(out.hash);
    }

    /** A hash of the literal values in the text last read that a bind marker could replace; 0 if it had none. */
    public int literalsHash() {
        return literals;
    }

    public NormalisedSql normalise(String sql, Dialect dialect) {
        lexer.shown = false;
        return withText(sql, dialect);
    }

    /**
     * Today's id and text for a text that this or an older version showed, and that {@link #isCut is not cut}. They are
     * those of the statement behind it, unless the older version hid more of that than this one does.
     */
    public NormalisedSql renormalise(String shown, Dialect dialect) {
        lexer.shown = true;
        // A shown text has no strings, so its double quotes hold names.
        Dialect ofNames = dialect == Dialect.MYSQL ? Dialect.MYSQL_ANSI : dialect;
        String text = StrayQuotes.cutIfInsideOut(shown, ofNames);
        hidSomething = text.length() < shown.length();
        NormalisedSql result = withText(text, ofNames);
        // Read again, stage_? is a name and a value, which have the same id but a space between them.
        boolean same = result.text().replace(" ", "").equals(text.replace(" ", ""));
        return same ? new NormalisedSql(result.id(), text, result.kind()) : result;
    }

    /** A shown text, cut or not, without the values that only an older version showed. The same if it has none. */
    public String withoutValues(String shown, Dialect dialect) {
        String whole = shown.replace(" " + ShownText.CUT_MARK, ShownText.CUT_MARK)
                .replace(ShownText.CUT_MARK, " " + CUT_AS_NAME);
        String text = renormalise(whole, dialect).text().replace(CUT_AS_NAME, ShownText.CUT_MARK);
        if (!hidSomething) {
            return shown;
        }
        // The mark must stay, since it tells that the id is not that of this text.
        boolean lostMark = isCut(shown) && !isCut(text);
        return ShownText.cut(new StringBuilder(lostMark ? text + " " + ShownText.CUT_MARK : text), MAX_TEXT_CHARS);
    }

    /** Whether a shown text lacks a part for its length, so that its id cannot be found from it. */
    public static boolean isCut(String text) {
        return text.contains(ShownText.CUT_MARK);
    }

    /** The tokens of the text that {@link #normalise} would give, each with its place in the statement. */
    ShownTokens shownTokens(String sql, Dialect dialect) {
        lexer.shown = false;
        ShownTokens tokens = new ShownTokens(sql);
        restart();
        read(sql, dialect, 0, tokens);
        return tokens;
    }

    private NormalisedSql withText(String sql, Dialect dialect) {
        ShownTokens tokens = new ShownTokens(sql);
        restart();
        long id = read(sql, dialect, 0, tokens);
        return new NormalisedSql(id, new ShownText(tokens).render(), KindFinder.kindOf(sql, dialect));
    }

    private long read(String sql, Dialect dialect, int from, @Nullable ShownTokens text) {
        try {
            out.text = text;
            if (!readTokens(sql, dialect, from, false, null) || lexer.readsBothWays()) {
                // Any earlier quote may have been paired wrongly, so all from the first quote on is one value.
                restart();
                out.rewind(0);
                readTokens(sql, dialect, 0, true, null);
                addSymbol(Token.VALUE, OPERAND);
            }
            lists.closeAll();
            chains.closeAll();
            return Hashing.id(out.hash);
        } finally {
            // No call here: the stack may have no room for one.
            lexer.sql = "";
            out.text = null;
        }
    }

    private int skim(String sql, Dialect dialect, int from) {
        skimmer.previous = previous;
        skimmer.literals = literals;
        int end = skimmer.skim(sql, from, dialect);
        previous = skimmer.previous;
        literals = skimmer.literals;
        return end;
    }

    /** Hands back to the skimmer wherever no rule is under way that it does not know. */
    private void skimOn() {
        boolean busy = previous > NOT || ordering != 0 || semicolonPending || inProcedureName;
        if (busy || !passwords.isIdle() || !names.isIdle() || !bareValues.isIdle() || !lexer.allowsSkimming()) {
            return;
        }
        OpenList list = lists.innermost();
        if (list == null && subscripts == 0) {
            lexer.end = skim(lexer.sql, lexer.dialect, lexer.end);
        } else if (list != null && list.expectsItem()) {
            skimmer.literals = literals;
            int items = skimmer.skimItems(lexer);
            if (items > 0) {
                literals = skimmer.literals;
                list.addPlainItems(items, out);
            }
        }
    }

    private void restart() {
        out.hash = Hashing.SEED;
        previous = STATEMENT_START;
        literals = 0;
        chains.reset();
    }

    private void leaveClauses() {
        ordering = 0;
        subscripts = 0;
        inProcedureName = false;
        passwords.reset();
        names.reset();
        bareValues.reset();
    }

    /** What came before a double quote tells whether it opens a string, and the skimmer kept no track of that. */
    private boolean readAgainForQuotedStrings(String sql, Dialect dialect) {
        if (quotedStrings == null) {
            quotedStrings = new QuotedStrings();
        }
        QuotedStrings quoted = quotedStrings;
        quoted.startStatement();
        restart();
        out.rewind(0);
        return readTokens(sql, dialect, 0, false, quoted);
    }

    /** Returns false if the text cannot be read to its end. */
    private boolean readTokens(
            String sql, Dialect dialect, int from, boolean stopAtQuote, @Nullable QuotedStrings quoted) {
        lexer.reset(sql, dialect, stopAtQuote);
        lexer.end = from;
        semicolonPending = false;
        statementStart = 0;
        blockStart = -1;
        lists.reset();
        leaveClauses();
        boolean mayBeQuery = true;
        while (true) {
            int token = lexer.next();
            if (token == Token.HINT_OPEN) {
                token = hint();
            }
            if (token == Token.END || token == Token.UNREADABLE) {
                return token == Token.END;
            }
            if (previous == STRING && mayBeQuery && StrayQuotes.startsInsideOut(lexer, token)) {
                if (StrayQuotes.isQuery(lexer)) {
                    return false;
                }
                mayBeQuery = false;
            }
            if (quoted == null && QuotedStrings.concern(lexer, token)) {
                return readAgainForQuotedStrings(sql, dialect);
            }
            boolean quotedString = quoted != null && quoted.isString(lexer, token, followsOperand());
            if (token == Token.CODE_OPEN || token == Token.COMMENT_CLOSE) {
                addSymbol(token, previous);
            } else if ((!passwords.isIdle() && passwords.isPassword(lexer, token))
                    || (!names.isIdle() && names.isValue(lexer, token))
                    || (!bareValues.isIdle() && bareValues.isValue(lexer, token))) {
                hidSomething = true;
                addSymbol(Token.VALUE, OPERAND);
            } else if (quotedString) {
                hidSomething = true;
                literal(OPERAND);
            } else {
                inProcedureName |= previous == STATEMENT_START && BareValues.startsCall(lexer, token);
                token(token);
            }
            if (out.text == null && quoted == null) {
                skimOn();
            }
        }
    }

    /** Adds a hint without its values, and returns the token that ends it. */
    private int hint() {
        addSymbol(Token.HINT_OPEN, previous);
        hints.reset();
        while (true) {
            int token = lexer.next();
            if (token == Token.COMMENT_CLOSE || token == Token.UNREADABLE) {
                return token;
            }
            if (hints.isValue(lexer, token)) {
                hidSomething = true;
                chains.add(Part.NONE, Token.VALUE, Hashing.symbol(Token.VALUE));
            } else if (token == Token.WORD) {
                name(true);
            } else {
                chains.add(Part.NONE, token, token == Token.QUOTED_NAME ? quotedValue() : Hashing.symbol(token));
            }
        }
    }

    private void token(int token) {
        switch (token) {
            case Token.WORD -> word();
            case Token.QUOTED_NAME -> add(token, Keywords.NONE, Part.NONE, quotedValue(), OpenList.NONE, OPERAND);
            case Token.VALUE, Token.ELLIPSIS -> addSymbol(token, OPERAND);
            case Token.STRING -> string();
            case Token.NUMBER -> number();
            case '-', '+' -> sign(token);
            case ':' -> colon();
            case '.' -> addSymbol(token, DOT);
            case ',' -> addSymbol(token, (ordering & 1) != 0 ? ORDER_ITEM_START : OPERATOR);
            case '(', '[', '{' -> openBracket(token);
            case ')', ']', '}' -> closeBracket(token);
            case ';' -> semicolon();
            default -> addSymbol(token, OPERATOR);
        }
    }

    private void word() {
        if (GeneratedNames.occurIn(lexer.sql, lexer.start, lexer.end)) {
            name(false);
            return;
        }
        long value = Words.value(lexer.sql, lexer.start, lexer.end);
        int entry = Keywords.entry(value);
        int role = Keywords.role(entry);
        if ((role == Keywords.SENSITIVE || role == Keywords.SET) && passwords.isIdle()) {
            passwords.enterMode(lexer, previous == STATEMENT_START);
        }
        if (role == Keywords.SET ? previous == STATEMENT_START : previous != DOT && Keywords.looksAhead(entry)) {
            boolean startsStatement = previous == STATEMENT_START || lexer.start == blockStart;
            names.see(lexer, startsStatement);
            if (startsStatement) {
                bareValues.seeFirstWord(lexer);
            }
        }
        int part = previous == DOT ? Part.NONE : part(entry);
        if (previous == DOT || role == Keywords.SENSITIVE) {
            role = Keywords.NONE;
        } else if (role == Keywords.VALUE) {
            role = followsOperand() && lexer.nextChar() == '(' ? Keywords.VALUES : Keywords.NONE;
        }
        if (isValue(role)) {
            literals = Hashing.withLiteral(literals, Long.hashCode(value));
            addSymbol(Token.VALUE, OPERAND);
            return;
        }
        if (role == Keywords.PREFIX && lists.expectsField() && lexer.is("default") && lexer.nextChar() != '(') {
            addSymbol(Token.VALUE, OPERAND);
            return;
        }
        if (role == Keywords.CLAUSE
                || role == Keywords.VALUES
                || role == Keywords.EXECUTE
                || (role == Keywords.UNRESERVED_CLAUSE && previous != ORDER_ITEM_START)) {
            ordering &= ~1L;
        } else if (role == Keywords.BY && previous == ORDER) {
            ordering |= 1;
        }
        add(Token.WORD, role, part, value, role == Keywords.VALUES ? OpenList.ROWS : OpenList.NONE, after(role));
        inProcedureName |= role == Keywords.EXECUTE;
        if (part == Part.UNION_ALL) {
            addNextWord(Keywords.PREFIX, Part.ALL, OPERATOR);
        } else if (part == Part.TRAILER && Keywords.looksAhead(entry) && startsInsertedData()) {
            addNextWord(Keywords.NONE, Part.NONE, OPERAND);
            if (lexer.takeRest()) {
                addSymbol(Token.VALUE, OPERAND);
            }
        }
    }

    private int part(int entry) {
        int part = Keywords.part(entry, followsOperand(), previous == STATEMENT_START, lexer.dialect);
        if (part == Part.SET_OPERATOR && lexer.is("union") && lexer.nextIs("all")) {
            return Part.UNION_ALL;
        }
        if (part == Part.TRAILER && Keywords.role(entry) == Keywords.TYPE_PREFIX && lexer.nextIs("time local")) {
            return Part.NONE; // timestamp with time zone
        }
        if (part == Part.BLOCK) {
            // A block may stand in a bracket, as in {call begin ...}, but not in a list.
            if (lists.innermost() != null || (previous != STATEMENT_START && !lexer.nextIs(BLOCK_VERBS))) {
                return Part.NONE;
            }
            blockStart = lexer.skipBlanks(lexer.end);
        }
        return part;
    }

    /** Whether this is the FORMAT of ClickHouse's INSERT, after whose name the text is data in that format. */
    private boolean startsInsertedData() {
        boolean dialect = lexer.dialect == Dialect.CLICKHOUSE || lexer.dialect == Dialect.UNKNOWN;
        if (!dialect || statementStart == NO_INSERT || !lexer.is("format") || chains.isInBracket()) {
            return false;
        }
        char name = lexer.nextChar();
        boolean quoted = lexer.dialect == Dialect.CLICKHOUSE && (name == '"' || name == '`');
        if (!(quoted || Words.isStart(name)) || (lexer.keywordAfter(lexer.end) != 0 && !lexer.nextIs("values"))) {
            return false;
        }
        boolean inserts = lexer.after("insert", statementStart) >= 0
                || (lexer.after("with", statementStart) >= 0 && lexer.hasPassed("insert", statementStart));
        statementStart = inserts ? statementStart : NO_INSERT;
        return statementStart != NO_INSERT;
    }

    private void addNextWord(int role, int part, int after) {
        int token = lexer.next();
        if (token == Token.WORD) {
            add(token, role, part, Words.value(lexer.sql, lexer.start, lexer.end), OpenList.NONE, after);
        } else {
            lexer.end = lexer.start;
        }
    }

    /** Adds an unquoted name as the pieces around its generated parts. */
    private void name(boolean inHint) {
        int start = lexer.start;
        int end = lexer.end;
        boolean procedure = inProcedureName;
        for (int at = start; at < end; at = lexer.end) {
            long part = GeneratedNames.next(lexer.sql, start, at, end);
            boolean generated = GeneratedNames.start(part) == at;
            lexer.start = at;
            lexer.end = part == GeneratedNames.NONE
                    ? end
                    : generated ? GeneratedNames.end(part) : GeneratedNames.start(part);
            int token = generated ? Token.GENERATED : Token.WORD;
            long value = generated ? Hashing.symbol(Token.VALUE) : Words.value(lexer.sql, at, lexer.end);
            if (inHint) {
                chains.add(Part.NONE, token, value);
            } else {
                inProcedureName = procedure && lexer.end == end;
                add(token, Keywords.NONE, Part.NONE, value, OpenList.NONE, OPERAND);
            }
        }
    }

    /** NULL after an operand is syntax too, as in a column's definition. */
    private boolean isValue(int role) {
        return role == Keywords.BOOLEAN
                ? previous != IS
                : role == Keywords.NULL && previous != IS && previous != NOT && !followsOperand();
    }

    private int after(int role) {
        return switch (role) {
            case Keywords.PREFIX ->
                previous == ORDER_ITEM_START && lexer.is("distinct all") ? ORDER_ITEM_START : OPERATOR;
            case Keywords.INFIX, Keywords.CLAUSE, Keywords.EXECUTE, Keywords.VALUES -> OPERATOR;
            // Only MySQL writes INTERVAL -1; elsewhere that subtracts from a column.
            case Keywords.TYPE_PREFIX -> lexer.dialect.isMysql() || lexer.is("with") ? OPERATOR : OPERAND;
            case Keywords.UNRESERVED_PREFIX, Keywords.UNRESERVED_CLAUSE -> followsOperand() ? OPERATOR : OPERAND;
            case Keywords.IN -> IN;
            case Keywords.IS -> IS;
            case Keywords.NOT -> previous == IS ? IS : NOT;
            case Keywords.SET -> NOT;
            case Keywords.ORDER -> lexer.nextIs("by") ? ORDER : OPERAND;
            case Keywords.BY -> previous == ORDER ? ORDER_ITEM_START : OPERATOR;
            case Keywords.ARRAY -> ARRAY;
            default -> OPERAND;
        };
    }

    private boolean followsOperand() {
        return previous == OPERAND || previous == STRING || previous == ARRAY;
    }

    private void string() {
        if (previous == STRING) { // adjacent strings are one literal
            countLiteral();
        } else {
            literal(STRING);
        }
    }

    private void number() {
        if (previous == ORDER_ITEM_START && isOrdinal()) {
            add(Token.NUMBER, Keywords.NONE, Part.NONE, exactValue(), OpenList.NONE, OPERAND);
        } else {
            literal(OPERAND);
        }
    }

    private boolean isOrdinal() {
        for (int i = lexer.start; i < lexer.end; i++) {
            if (i - lexer.start == MAX_ORDINAL_DIGITS || !Words.isDigit(lexer.sql.charAt(i))) {
                return false;
            }
        }
        char next = lexer.nextChar();
        if (Words.isStart(next)) {
            return !Keywords.continuesExpression(Keywords.role(lexer.keywordAfter(lexer.end)))
                    && !lexer.nextIs("mod member");
        }
        return next == ' ' || next == ',' || next == ';' || next == ')' || next == '}';
    }

    private void sign(int token) {
        if (!followsOperand() && lexer.extendToSignedNumber()) {
            literal(OPERAND);
        } else {
            addSymbol(token, OPERATOR);
        }
    }

    private void colon() {
        boolean slice = (subscripts & 1) != 0 && (previous == SUBSCRIPT_START || followsOperand());
        // After a string it parts a key from its value, as in JSON_OBJECT('a':b).
        if (!slice && previous != STRING && lexer.extendToNamedMarker()) {
            addSymbol(Token.VALUE, OPERAND);
        } else {
            addSymbol(':', OPERATOR);
        }
    }

    private void openBracket(int token) {
        boolean list = token == '(' ? previous == IN && !lexer.nextIs("select") : token == '[' && previous == ARRAY;
        boolean subscript = token == '[' && !list && followsOperand();
        if (token == '{') {
            bareValues.seeEscape(lexer);
        }
        ordering <<= 1;
        subscripts = subscripts << 1 | (subscript ? 1 : 0);
        int opens = list ? OpenList.ITEMS : OpenList.NONE;
        add(
                token,
                Keywords.NONE,
                Part.OPENING_BRACKET,
                Hashing.symbol(token),
                opens,
                subscript ? SUBSCRIPT_START : OPERATOR);
    }

    private void closeBracket(int token) {
        ordering >>>= 1;
        subscripts >>>= 1;
        addSymbol(token, OPERAND);
    }

    /** A semicolon counts only between two statements. */
    private void semicolon() {
        lists.closeAll();
        semicolonPending |= previous != STATEMENT_START;
        previous = STATEMENT_START;
        statementStart = lexer.end;
        leaveClauses();
    }

    private void literal(int after) {
        countLiteral();
        addSymbol(Token.VALUE, after);
    }

    private void countLiteral() {
        if (passwords.isIdle()) {
            literals = Hashing.withLiteral(literals, lexer.sql, lexer.start, lexer.end);
        }
    }

    private long exactValue() {
        return Hashing.exact(lexer.sql, lexer.start, lexer.end);
    }

    private long quotedValue() {
        return GeneratedNames.valueOfQuoted(lexer.sql, lexer.start, lexer.end);
    }

    private void addSymbol(int token, int after) {
        add(token, Keywords.NONE, Part.ofSymbol(token), Hashing.symbol(token), OpenList.NONE, after);
    }

    private void add(int token, int role, int part, long value, int opens, int after) {
        if (semicolonPending) {
            semicolonPending = false;
            chains.add(Part.SEMICOLON, ';', Hashing.symbol(';'));
        }
        lists.add(token, role, part, value, opens);
        previous = after;
        if (inProcedureName && after == OPERAND && lexer.nextChar() != '.' && lexer.nextChar() != '=') {
            inProcedureName = false;
            previous = OPERATOR;
            if (!Token.closesBracket(token)) {
                bareValues.seeProcedure(lexer);
            }
        }
    }
}
