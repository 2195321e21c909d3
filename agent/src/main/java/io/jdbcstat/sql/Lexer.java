package io.jdbcstat.sql;

import io.jdbcstat.sql.Dialect.Rule;

/**
 * Splits SQL into tokens by the rules of a dialect, dropping white space and comments.
 *
 * <p>The invariant is that no part of a literal or a comment is ever taken for a name. A server may not run at its
 * default settings, so any sign that the quotes were paired wrongly gives {@link Token#UNREADABLE}. Looking ahead
 * passes over each character a bounded number of times. A parser was rejected: it needs a grammar for each product,
 * a stack and allocation, and has no answer for a statement that it does not know.
 */
final class Lexer {
    /** MySQL's character sets that are written before a literal, as in {@code _binary 'x'}. */
    private static final String INTRODUCERS = "_binary _utf8 _utf8mb3 _utf8mb4 _utf16 _utf16le _utf32 _ucs2 _ascii"
            + " _latin1 _latin2 _latin5 _latin7 _cp1250 _cp1251 _cp1256 _cp1257 _cp850 _cp852 _cp866 _cp932 _koi8r"
            + " _koi8u _greek _hebrew _gbk _gb2312 _gb18030 _big5 _sjis _ujis _euckr _eucjpms _tis620";

    /** Set to "" by the owner when it has finished. */
    String sql = "";

    /** The current token runs from {@code start} to {@code end}, where the next one is looked for. */
    int start;

    int end;

    Dialect dialect = Dialect.UNKNOWN;

    /** The text is one that was shown, in which every marker and string is a question mark. */
    boolean shown;

    /** The end of the text or, inside a hint, of the hint's contents. */
    private int limit;
    /** No sign before this position belongs to a number. */
    private int unsignedUntil;

    private boolean insideCode;
    private boolean stopAtQuote;
    /** A string would end elsewhere under the other backslash rule. */
    private boolean dependsOnBackslashRule;

    private boolean otherBackslashRule;
    /** Where a string would continue PostgreSQL's {@code E'...'}, whose backslash rule it then shares. */
    private int escapesContinueAt;

    /** With {@code stopAtQuote}, the first string or quoted name is {@link Token#UNREADABLE}. */
    void reset(String sql, Dialect dialect, boolean stopAtQuote) {
        this.sql = sql;
        if (this.dialect != dialect) { // spares a GC barrier
            this.dialect = dialect;
        }
        this.stopAtQuote = stopAtQuote;
        start = 0;
        end = 0;
        limit = sql.length();
        unsignedUntil = 0;
        insideCode = false;
        dependsOnBackslashRule = false;
        otherBackslashRule = false;
        escapesContinueAt = -1;
    }

    int next() {
        int at = skipBlanks(end);
        start = at;
        if (at >= limit) {
            return insideHint() ? closeHint() : token(Token.END, limit);
        }
        char c = sql.charAt(at);
        if (dialect == Dialect.UNKNOWN && GeneratedNames.uuidEnd(sql, at, limit) > at) {
            return token(Token.NUMBER, numberEnd(at)); // Cassandra writes them without quotes
        }
        if (c < 0x80 && Words.isStart(c)) {
            return word(at);
        }
        if (Words.isDigit(c)) {
            return numberOrName(at);
        }
        return c == ',' || c == '(' || c == ')' || c == '=' ? token(c, at + 1) : other(c, at);
    }

    /**
     * Whether a text that was read to its end pairs its quotes another way, and as well, on a server with the other
     * backslash rule. If it may, the text is read again to find out.
     */
    boolean readsBothWays() {
        boolean ruleIsASetting = dialect.isMysql() || dialect == Dialect.POSTGRESQL || dialect == Dialect.VERTICA;
        if (!dependsOnBackslashRule || !ruleIsASetting) {
            return false;
        }
        reset(sql, dialect, false);
        otherBackslashRule = true;
        int token;
        do {
            token = next();
        } while (token != Token.END && token != Token.UNREADABLE);
        return token == Token.END;
    }

    /** Passes over the rest of the hint that the current token opens. */
    void skipHint() {
        closeHint();
    }

    /** Whether the {@link Skimmer} may read on from {@link #end}. */
    boolean allowsSkimming() {
        return !insideCode && !stopAtQuote;
    }

    /** Makes the current sign and the number after it one token, if there is such a number. */
    boolean extendToSignedNumber() {
        if (start < unsignedUntil) {
            return false;
        }
        int at = skipBlanks(end);
        while (charAt(at) == '-' || charAt(at) == '+') {
            at = skipBlanks(at + 1);
        }
        int digits = isCurrencySign(at) ? at + 1 : at;
        if (startsNumber(digits) && !startsName(digits)) {
            end = numberEnd(digits);
            return true;
        }
        unsignedUntil = at;
        return false;
    }

    /** Makes the current colon and the name or number after it one token, if there is one. */
    boolean extendToNamedMarker() {
        boolean named = !shown && Words.isPart(charAt(end)) && charAt(end) != '$';
        if (named && start > 0 && dialect.has(Rule.COLON_JOINS_NAMES)) {
            char before = sql.charAt(start - 1);
            named = !Words.isPart(before) && before != '"' && before != ']' && before != ')';
        }
        if (named) {
            end = wordEnd(dialect == Dialect.UNKNOWN ? GeneratedNames.uuidEnd(sql, end, limit) : end);
        }
        return named;
    }

    /** Extends the current token over an unquoted password; true if a quote comes directly after it. */
    boolean extendToBlank() {
        for (; end < limit; end++) {
            char c = sql.charAt(end);
            if (c == '\'' || c == '"' || c == '`') {
                return true;
            }
            if (Words.isBlank(c) || c == ';' || c == ',' || c == ')' || startsComment(end)) {
                break;
            }
        }
        return false;
    }

    /** Extends the current word over the rest of a value that has no quotes, such as an address. */
    void extendOverBareValue() {
        while (end < limit
                && (Words.isPart(charAt(end)) || ".@-+/:!%&#?".indexOf(charAt(end)) >= 0)
                && !startsComment(end)
                && !sql.startsWith(":=", end)) {
            end++;
        }
    }

    /** Whether the current token is in a list of lower-case words separated by spaces. */
    boolean is(String words) {
        return Words.listed(words, sql, start, end);
    }

    boolean nextIs(String words) {
        return after(words, end) >= 0;
    }

    /** Whether the next three tokens are words from these three lists. */
    boolean nextAre(String first, String second, String third) {
        int at = after(first, end);
        at = at < 0 ? at : after(second, at);
        return at >= 0 && after(third, at) >= 0;
    }

    /** The first character of the next token; a space at the end of the text or before a hint. */
    char nextChar() {
        int at = skipBlanks(end);
        return sql.startsWith("/*", at) || sql.startsWith("*/", at) ? ' ' : charAt(at);
    }

    /** The {@link Keywords#entry} of the first token from a position; 0 if it is no keyword. */
    int keywordAfter(int from) {
        int at = skipBlanks(from);
        return Keywords.entry(Words.value(sql, at, wordEnd(at)));
    }

    /** The position after a whole number, a marker or a variable, if that is the first token from a position. */
    int skipCount(int from) {
        int at = skipBlanks(from);
        at += charAt(at) == '-' || charAt(at) == '+' ? 1 : 0;
        return Words.isDigit(charAt(at)) || "?$:@".indexOf(charAt(at)) >= 0 ? wordEnd(at + 1) : from;
    }

    /** Makes the rest of the text the current token; false if it is blank. */
    boolean takeRest() {
        start = skipBlanks(end);
        end = limit;
        return start < limit;
    }

    /** The end of the first token from a position if it is one of these words, or else -1. */
    int after(String words, int from) {
        int at = skipBlanks(from);
        int wordEnd = Words.isStart(charAt(at)) ? wordEnd(at) : at;
        return Words.listed(words, sql, at, wordEnd) ? wordEnd : -1;
    }

    /** The position after the first token from a position if it is one of these words, or else that position. */
    int skip(String optionalWords, int from) {
        return Math.max(from, after(optionalWords, from));
    }

    /** Whether this word stands between a position and the current token, be it in a string or a comment. */
    boolean hasPassed(String word, int from) {
        for (int at = from; at < start; ) {
            int wordEnd = Words.isStart(charAt(at)) ? wordEnd(at) : at + 1;
            if (Words.listed(word, sql, at, wordEnd)) {
                return true;
            }
            at = wordEnd;
        }
        return false;
    }

    private int other(char c, int at) {
        char next = charAt(at + 1);
        return switch (c) {
            case '\'' -> string(at, hasBackslashEscapes() || at == escapesContinueAt);
            case '"' -> doubleQuoted(at);
            case '`' -> dialect.has(Rule.BACKTICK_NAMES) ? quotedName(at, '`') : token(c, at + 1);
            case '[' -> dialect.has(Rule.BRACKET_NAMES) ? quotedName(at, ']') : token(c, at + 1);
            case '?' -> next == '?' ? token(Token.DOUBLE_QUESTION_MARK, at + 2) : token(Token.VALUE, digitsEnd(at + 1));
            case ':' -> next == ':' ? token(Token.DOUBLE_COLON, at + 2) : token(c, at + 1);
            case '.' -> point(at);
            case '$' -> dollar(at);
            case '@' -> variable(at);
            case '/', '#', '-' -> commentSign(c, at);
            case '*' -> insideCode && next == '/' ? closeCode(at) : token(c, at + 1);
            // Apart from MySQL's \N for NULL, a backslash belongs in a string.
            case '\\' ->
                dialect.isMysql() && next == 'N' && !Words.isPart(charAt(at + 2))
                        ? token(Token.VALUE, at + 2)
                        : unreadable();
            case '‘' -> dialect == Dialect.CLICKHOUSE ? curlyQuoted(at) : word(at);
            default -> c < 0x80 ? token(c, at + 1) : isCurrencySign(at) ? money(at) : word(at);
        };
    }

    private int word(int at) {
        int wordEnd = wordEnd(at + 1);
        char first = Words.lowerCase(sql.charAt(at));
        char after = charAt(wordEnd);
        int length = wordEnd - at;
        if (after == '\'' && length <= 2) {
            if (dialect.has(Rule.Q_STRINGS) && Words.listed("q nq", sql, at, wordEnd)) {
                return closed(Token.STRING, Literals.qStringEnd(sql, wordEnd, limit));
            }
            if (length == 1 && first == 'e' && dialect.has(Rule.DOLLAR_STRINGS)) {
                return string(wordEnd, true);
            }
            if (length == 1 && (first == 'n' || first == 'x' || first == 'b')) {
                return string(wordEnd, hasBackslashEscapes());
            }
        } else if (after == '&' && length == 1 && first == 'u' && !dialect.isMysql()) {
            return unicodeEscaped(wordEnd);
        } else if (first == '_' && dialect.isMysql() && Words.listed(INTRODUCERS, sql, at, wordEnd)) {
            return introduced(wordEnd);
        }
        // Before the first quote of a text, no string can have been turned inside out.
        boolean runsIntoString = (after == '\'' || (after == '"' && mayQuoteStrings()))
                && !StrayQuotes.mayTouchQuote(sql, at, wordEnd)
                && sql.lastIndexOf(after, at) >= 0;
        return runsIntoString ? unreadable() : token(Token.WORD, wordEnd);
    }

    /** {@code U&'...'} with its UESCAPE clause, {@code U&"..."}, or a name before the operator. */
    private int unicodeEscaped(int ampersand) {
        char quote = charAt(ampersand + 1);
        if (quote != '\'') {
            return quote == '"' ? doubleQuoted(ampersand + 1) : token(Token.WORD, ampersand);
        }
        int token = string(ampersand + 1, false);
        int clause = after("uescape", end);
        int escape = clause < 0 ? limit : skipBlanks(clause);
        return token == Token.STRING && charAt(escape) == '\'' ? string(escape, false) : token;
    }

    private int introduced(int introducerEnd) {
        int at = skipBlanks(introducerEnd);
        char c = Words.lowerCase(charAt(at));
        if (c == '\'' || c == '"') {
            return string(at, hasBackslashEscapes());
        }
        if ((c == 'x' || c == 'b') && charAt(at + 1) == '\'') {
            return string(at + 1, true);
        }
        return c == '0' ? token(Token.NUMBER, wordEnd(at)) : token(Token.WORD, introducerEnd);
    }

    private int curlyQuoted(int open) {
        int close = insideHint() ? -1 : sql.indexOf('’', open);
        return closed(Token.STRING, close < 0 ? Literals.UNCLOSED : close + 1);
    }

    private int string(int open, boolean backslashEscapes) {
        int plainClose = Literals.plainEnd(sql, open, limit);
        int close = plainClose != Literals.UNCLOSED
                ? plainClose
                : Literals.quotedEnd(sql, open, limit, sql.charAt(open), backslashEscapes);
        int tripleClose = dialect == Dialect.UNKNOWN ? Literals.tripleQuotedEnd(sql, open, limit) : Literals.UNCLOSED;
        if (tripleClose != Literals.UNCLOSED && tripleClose != close) {
            // BigQuery ends it there and others elsewhere, so any later quote may open or close a string.
            boolean last = !insideHint() && sql.indexOf('\'', tripleClose) < 0 && sql.indexOf('"', tripleClose) < 0;
            return last ? closed(Token.STRING, tripleClose) : unreadable();
        }
        if (close == Literals.UNCLOSED) {
            return unreadable();
        }
        boolean escapedQuote = plainClose == Literals.UNCLOSED && Literals.hasEscapedQuote(sql, open, close);
        boolean strict = dialect == Dialect.UNKNOWN || insideHint();
        if (strict ? escapedQuote || Words.isPart(charAt(close)) : runsIntoName(close)) {
            return unreadable();
        }
        // PostgreSQL's E'...' has its escapes on any server.
        dependsOnBackslashRule |= escapedQuote && backslashEscapes == hasBackslashEscapes();
        if (backslashEscapes && (dialect == Dialect.POSTGRESQL || dialect == Dialect.VERTICA)) {
            escapesContinueAt = skipBlanks(close);
        }
        return closed(Token.STRING, close);
    }

    /** When quotes are paired wrongly, the contents of the next string start right after this one. */
    private boolean runsIntoName(int close) {
        return Words.isPart(charAt(close)) && !StrayQuotes.mayTouchQuote(sql, close, wordEnd(close));
    }

    private boolean hasBackslashEscapes() {
        return dialect.has(Rule.BACKSLASH_ESCAPES) != otherBackslashRule;
    }

    private boolean mayQuoteStrings() {
        return dialect.has(Rule.DOUBLE_QUOTED_STRINGS | Rule.QUOTED_NAMES_MAY_BE_STRINGS);
    }

    private int closed(int token, int close) {
        return close == Literals.UNCLOSED || stopAtQuote ? unreadable() : token(token, close);
    }

    private int doubleQuoted(int at) {
        if (!dialect.has(Rule.DOUBLE_QUOTED_STRINGS)) {
            return quotedName(at, '"');
        }
        if (dialect == Dialect.UNKNOWN) {
            // No product has a string on either side of a dot.
            int close = Literals.quotedEnd(sql, at, limit, '"', false);
            boolean dotted = close != Literals.UNCLOSED && (charAt(close) == '.' || (at > 0 && charAt(at - 1) == '.'));
            if (dotted && !sql.startsWith("\"\"\"", at) && !Literals.hasEscapedQuote(sql, at, close)) {
                return closed(Token.QUOTED_NAME, close);
            }
        }
        return string(at, hasBackslashEscapes());
    }

    private int quotedName(int at, char quote) {
        int close = Literals.quotedEnd(sql, at, limit, quote, dialect == Dialect.CLICKHOUSE);
        boolean stray = quote == '"' && mayQuoteStrings() && close != Literals.UNCLOSED && runsIntoName(close);
        return stray ? unreadable() : closed(Token.QUOTED_NAME, close);
    }

    private int numberOrName(int at) {
        return startsName(at) ? token(Token.WORD, wordEnd(at)) : token(Token.NUMBER, numberEnd(at));
    }

    /** Whether the digits at a position start a name, such as MySQL's {@code 2fa_codes}. */
    private boolean startsName(int at) {
        return dialect.has(Rule.DIGITS_START_NAMES) && wordEnd(at) > Literals.numberEnd(sql, at, limit, dialect);
    }

    private int numberEnd(int at) {
        int numberEnd = Literals.numberEnd(sql, at, limit, dialect);
        return dialect == Dialect.UNKNOWN
                ? wordEnd(Math.max(numberEnd, GeneratedNames.uuidEnd(sql, at, limit)))
                : numberEnd;
    }

    private boolean startsNumber(int at) {
        return Words.isDigit(charAt(charAt(at) == '.' ? at + 1 : at));
    }

    private int point(int at) {
        if (charAt(at + 1) == '.' && charAt(at + 2) == '.') {
            // So that a shown text has the id of its group: a folded list is as one value, and a mark is a mark.
            boolean list = at == 0 || sql.charAt(at - 1) != ' ' || insideHint();
            return token(list ? Token.VALUE : Token.ELLIPSIS, at + 3);
        }
        char before = at == 0 ? ' ' : sql.charAt(at - 1);
        boolean qualifies = Words.isPart(before) || before == '`';
        return before != '.' && startsNumber(at) && !(qualifies && startsName(at + 1))
                ? token(Token.NUMBER, numberEnd(at))
                : token('.', at + 1);
    }

    private int dollar(int at) {
        if (dialect == Dialect.SQLSERVER) {
            return money(at);
        }
        if (Words.isDigit(charAt(at + 1))) {
            return token(Token.VALUE, digitsEnd(at + 1));
        }
        int close = dialect.has(Rule.DOLLAR_STRINGS) ? Literals.dollarStringEnd(sql, at, limit) : at;
        if (close != at) {
            return closed(Token.STRING, close);
        }
        return token(dialect == Dialect.SQLITE ? Token.VALUE : Token.WORD, wordEnd(at + 1));
    }

    private boolean isCurrencySign(int at) {
        char c = charAt(at);
        return dialect == Dialect.SQLSERVER && (c == '$' || (c >= 0xA2 && c <= 0xA5) || (c >= 0x20A0 && c <= 0x20B1));
    }

    private int money(int at) {
        int digits = charAt(at + 1) == '-' || charAt(at + 1) == '+' ? at + 2 : at + 1;
        return startsNumber(digits) ? token(Token.NUMBER, numberEnd(digits)) : token(Token.WORD, wordEnd(at + 1));
    }

    private int variable(int at) {
        int name = charAt(at + 1) == '@' ? at + 2 : at + 1;
        char first = charAt(name);
        // PostgreSQL's @5 is an absolute value.
        boolean named = dialect == Dialect.UNKNOWN ? Words.isStart(first) : Words.isPart(first);
        return named && !dialect.has(Rule.AT_IS_OPERATOR) ? token(Token.WORD, wordEnd(name)) : token('@', at + 1);
    }

    /** A character that starts comments, where {@link #skipBlanks} found none that it could drop. */
    private int commentSign(char c, int at) {
        if (Comments.skip(sql, at, limit, dialect) != at) {
            return unreadable();
        }
        if (c == '/' && charAt(at + 1) == '*') {
            int code = Comments.codeStart(sql, at, limit, dialect);
            if (code > at) {
                insideCode = true;
                return token(Token.CODE_OPEN, code);
            }
            limit = Comments.blockEnd(sql, at, limit, dialect) - 2;
            return token(Token.HINT_OPEN, at + 3);
        }
        return c == '#' && dialect.has(Rule.HASH_IN_NAMES) ? token(Token.WORD, wordEnd(at)) : token(c, at + 1);
    }

    private boolean startsComment(int at) {
        return sql.startsWith("/*", at) || Comments.skip(sql, at, limit, dialect) != at;
    }

    private boolean insideHint() {
        return limit < sql.length();
    }

    private int closeHint() {
        int close = limit + 2;
        limit = sql.length();
        return token(Token.COMMENT_CLOSE, close);
    }

    private int closeCode(int at) {
        insideCode = false;
        return token(Token.COMMENT_CLOSE, at + 2);
    }

    /** A hint is free text with a known end, so only its own remainder is lost. */
    private int unreadable() {
        return token(insideHint() && !stopAtQuote ? Token.STRING : Token.UNREADABLE, limit);
    }

    /** The start of the first token from a position. */
    int skipBlanks(int from) {
        int at = from;
        while (at < limit) {
            char c = sql.charAt(at);
            if (Words.isBlank(c)) {
                at++;
                continue;
            }
            if (c != '-' && c != '/' && c != '#') {
                break;
            }
            int commentEnd = Comments.skip(sql, at, limit, dialect);
            if (commentEnd <= at) {
                break;
            }
            at = commentEnd;
        }
        return at;
    }

    int wordEnd(int from) {
        int at = from;
        while (at < limit) {
            char c = sql.charAt(at);
            // Oracle's orders@site is a table behind a database link.
            if (!Words.isPart(c)
                    && !(c == '#' && dialect.has(Rule.HASH_IN_NAMES))
                    && !(c == '@' && dialect == Dialect.ORACLE)) {
                break;
            }
            at++;
        }
        return at;
    }

    private int digitsEnd(int from) {
        int at = from;
        while (Words.isDigit(charAt(at))) {
            at++;
        }
        return at;
    }

    private char charAt(int at) {
        return Literals.charAt(sql, at, limit);
    }

    private int token(int token, int tokenEnd) {
        end = tokenEnd;
        return token;
    }
}
