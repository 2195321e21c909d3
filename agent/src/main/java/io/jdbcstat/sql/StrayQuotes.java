package io.jdbcstat.sql;

/**
 * Finds signs that quotes were paired wrongly, which turns strings inside out. A program that pastes O'Brien into its
 * SQL twice sends {@code 'O'Brien', 'secret', 'O'Brien'}, where {@code secret} reads as a name.
 */
final class StrayQuotes {
    /** Besides the {@link Keywords}, what SQL writes right beside a string. */
    private static final String BESIDE_STRINGS = "date time timestamp timestamptz datetime json jsonb uuid year month"
            + " week day hour minute second at collate separator similar comment password against uescape";

    /** And what else stands alone between two values in a query. */
    private static final String BETWEEN_VALUES =
            "is member of sounds overlaps contains skip top percent sample seed path"
                    + " passing columns match key preceding following fields terminated enclosed lines call concat";

    private static final String QUERY_STARTS = "select with insert update delete merge replace upsert values call exec";

    // Not | and +, which join strings, nor the colon of a cast.
    private static final String PHRASE_STARTS = "-/*%<#@!.~^";
    private static final String PHRASE_ENDS = "-/*%>#!.~^?";

    /** Keeps the look-ahead linear. */
    private static final int MAX_NAMES = 16;

    private StrayQuotes() {}

    /** Whether it is usual for this word to touch a quote, as in {@code like'a%'and}. */
    static boolean mayTouchQuote(String sql, int start, int end) {
        return Keywords.entry(Words.value(sql, start, end)) != 0 || Words.listed(BESIDE_STRINGS, sql, start, end);
    }

    /** Whether the lexer's current token, which follows a string, starts what was meant to be inside one. */
    static boolean startsInsideOut(Lexer lexer, int token) {
        return (token == Token.WORD && startsNamesBetweenStrings(lexer)) || startsQuotedPhrase(lexer);
    }

    /** Whether this character is rare in SQL, and usual in prose, right beside a quote. */
    static boolean mayStartPhrase(char c) {
        return PHRASE_STARTS.indexOf(c) >= 0;
    }

    /** As in {@code 'cannot open '/home/ann/' now'}: punctuation touches both quotes, and no keyword lies between. */
    private static boolean startsQuotedPhrase(Lexer lexer) {
        String sql = lexer.sql;
        int start = lexer.start;
        if (sql.charAt(start - 1) != '\'' || !mayStartPhrase(sql.charAt(start)) || isOperator(sql, start)) {
            return false;
        }
        // The next call starts beyond this quote, so all calls together read the text once.
        int end = sql.indexOf('\'', start);
        if (end < 0 || PHRASE_ENDS.indexOf(sql.charAt(end - 1)) < 0 || isOperator(sql, end - 2)) {
            return false;
        }
        boolean hasWord = false;
        for (int at = start; at < end; ) {
            int wordEnd = Words.isStart(sql.charAt(at)) ? lexer.wordEnd(at) : at;
            boolean standsAlone = wordEnd > at && (sql.charAt(at - 1) <= ' ' || sql.charAt(at - 1) == ')');
            if (sql.charAt(at) == ',' || (standsAlone && isSyntax(sql, at, wordEnd))) {
                return false;
            }
            hasWord |= wordEnd > at;
            at = Math.max(at + 1, wordEnd);
        }
        return hasWord;
    }

    /** Such as {@code <>}, {@code ->} and the end of {@code ->>}. */
    private static boolean isOperator(String sql, int at) {
        return sql.startsWith(">", at + 1) && "<->#@".indexOf(sql.charAt(at)) >= 0;
    }

    /** Whether the lexer's current word starts nothing but names up to the next string. */
    private static boolean startsNamesBetweenStrings(Lexer lexer) {
        String sql = lexer.sql;
        int at = lexer.start;
        for (int names = 0; names < MAX_NAMES && at < sql.length() && Words.isStart(sql.charAt(at)); names++) {
            int end = lexer.wordEnd(at);
            if (isSyntax(sql, at, end)) {
                return false;
            }
            at = lexer.skipBlanks(end);
            if (at == end) {
                return false; // a prefix, as in N'x'; the lexer has refused any other word that touches a quote
            }
        }
        return at > lexer.start && sql.startsWith("'", at);
    }

    /** Only there is that a sign: other statements have lists of options, such as {@code DELIMITER ',' QUOTE '"'}. */
    static boolean isQuery(Lexer lexer) {
        return lexer.after(QUERY_STARTS, 0) >= 0;
    }

    private static boolean isSyntax(String sql, int start, int end) {
        return mayTouchQuote(sql, start, end) || Words.listed(BETWEEN_VALUES, sql, start, end);
    }

    /**
     * A text that an older version showed, up to its first value if its strings were inside out. It no longer tells what
     * touched a quote. What is left as a sign is a query with nothing but names between two values.
     */
    static String cutIfInsideOut(String shown, Dialect dialect) {
        Lexer lexer = new Lexer();
        lexer.shown = true;
        lexer.reset(shown, dialect, false);
        int token = lexer.next();
        if (token == Token.WORD && !lexer.is(QUERY_STARTS)) {
            return shown;
        }
        int firstValueEnd = -1;
        // Since the last value: 0 if nothing came, -1 if SQL did, and else the number of names.
        int names = -1;
        for (int before = token;
                token != Token.END && token != Token.UNREADABLE;
                before = token, token = lexer.next()) {
            if (token == Token.VALUE && (lexer.start == 0 || !Words.isPart(shown.charAt(lexer.start - 1)))) {
                if (names > 0 && before == Token.WORD) {
                    return shown.substring(0, firstValueEnd);
                }
                firstValueEnd = firstValueEnd < 0 && lexer.end == lexer.start + 1 ? lexer.end : firstValueEnd;
                names = firstValueEnd < 0 ? -1 : 0;
            } else if (token == Token.WORD) {
                names = names < 0 || isSyntax(shown, lexer.start, lexer.end) ? -1 : names + 1;
            } else if (names == 0 || ".@-!#%&".indexOf(token) < 0) {
                names = -1;
            }
            if (token == Token.HINT_OPEN) {
                lexer.skipHint();
            }
        }
        return shown;
    }
}
