package io.jdbcstat.sql;

/** Finds where literals and quoted names end. Nothing here reads at or past {@code limit}. */
public final class Literals {
    public static final int UNCLOSED = -1;

    private Literals() {}

    /** The position after text whose opening quote is at {@code open} and in which a doubled quote stands for one. */
    public static int quotedEnd(String sql, int open, int limit, char quote, boolean backslashEscapes) {
        int from = open + 1;
        while (true) {
            int close = find(sql, quote, from, limit);
            if (close < 0) {
                return UNCLOSED;
            }
            if (backslashEscapes && followsBackslash(sql, close)) {
                from = close + 1;
            } else if (close + 1 < limit && sql.charAt(close + 1) == quote) {
                from = close + 2;
            } else {
                return close + 1;
            }
        }
    }

    /** The same where the next quote closes the text under either backslash rule; {@link #UNCLOSED} for any other. */
    static int plainEnd(String sql, int open, int limit) {
        char quote = sql.charAt(open);
        int close = find(sql, quote, open + 1, limit);
        return close < 0 || sql.charAt(close - 1) == '\\' || charAt(sql, close + 1, limit) == quote
                ? UNCLOSED
                : close + 1;
    }

    /** Whether the two backslash rules could disagree on where this string ends. */
    static boolean hasEscapedQuote(String sql, int open, int end) {
        char quote = sql.charAt(open);
        for (int i = find(sql, quote, open + 1, sql.length()); ; i = find(sql, quote, i + 1, sql.length())) {
            if (followsBackslash(sql, i)) {
                return true;
            }
            if (i + 1 >= end) {
                return false;
            }
        }
    }

    /** The position after a string that three quotes open and close; {@link #UNCLOSED} for any other. */
    static int tripleQuotedEnd(String sql, int open, int limit) {
        char quote = sql.charAt(open);
        if (!isTriple(sql, open, limit, quote)) {
            return UNCLOSED;
        }
        int close = open + 2;
        do {
            close = find(sql, quote, close + 1, limit);
        } while (close >= 0 && !isTriple(sql, close, limit, quote));
        return close < 0 ? UNCLOSED : close + 3;
    }

    private static boolean isTriple(String sql, int first, int limit, char quote) {
        return charAt(sql, first + 1, limit) == quote && charAt(sql, first + 2, limit) == quote;
    }

    /** The position after Oracle's {@code q'[...]'}, whose first quote is at {@code open}. */
    static int qStringEnd(String sql, int open, int limit) {
        if (open + 1 >= limit) {
            return UNCLOSED;
        }
        int delimiter = sql.codePointAt(open + 1);
        int pair = "([{<".indexOf(delimiter);
        int closer = pair < 0 ? delimiter : ")]}>".charAt(pair);
        int quote = open + 2 * Character.charCount(delimiter);
        do {
            quote = find(sql, '\'', quote + 1, limit);
        } while (quote >= 0 && sql.codePointBefore(quote) != closer);
        return quote < 0 ? UNCLOSED : quote + 1;
    }

    /** The position after {@code $tag$...$tag$}; {@code at} if no tag starts there. */
    static int dollarStringEnd(String sql, int at, int limit) {
        int tagEnd = at + 1;
        while (tagEnd < limit && sql.charAt(tagEnd) != '$' && Words.isPart(sql.charAt(tagEnd))) {
            tagEnd++;
        }
        if (tagEnd == limit || sql.charAt(tagEnd) != '$') {
            return at;
        }
        int length = tagEnd + 1 - at;
        // A tag holds no dollar sign, so a failed comparison stops by the next one: the search is linear.
        for (int i = find(sql, '$', tagEnd + 1, limit); i >= 0; i = find(sql, '$', i + 1, limit)) {
            if (i + length <= limit && sql.regionMatches(i, sql, at, length)) {
                return i + length;
            }
        }
        return UNCLOSED;
    }

    /** The position after the number that starts at {@code at} with a digit, or with a point and a digit. */
    static int numberEnd(String sql, int at, int limit, Dialect dialect) {
        int radix = radix(sql, at, limit, dialect);
        if (radix != 10) {
            return digitsEnd(sql, at + 2, limit, radix, dialect);
        }
        int i = digitsEnd(sql, at, limit, 10, dialect);
        // Two points are a range, as in FOR i IN 1..10.
        if (charAt(sql, i, limit) == '.' && charAt(sql, i + 1, limit) != '.') {
            i = digitsEnd(sql, i + 1, limit, 10, dialect);
        }
        if (Words.lowerCase(charAt(sql, i, limit)) == 'e') {
            char sign = charAt(sql, i + 1, limit);
            int exponent = sign == '+' || sign == '-' ? i + 2 : i + 1;
            if (Words.isDigit(charAt(sql, exponent, limit))) {
                i = digitsEnd(sql, exponent, limit, 10, dialect);
            }
        }
        char suffix = Words.lowerCase(charAt(sql, i, limit));
        boolean typed =
                dialect == Dialect.ORACLE ? suffix == 'f' || suffix == 'd' : dialect == Dialect.H2 && suffix == 'l';
        return typed && !Words.isPart(charAt(sql, i + 1, limit)) ? i + 1 : i;
    }

    /** The character at a position, or a space past the limit. */
    public static char charAt(String sql, int at, int limit) {
        return at < limit ? sql.charAt(at) : ' ';
    }

    private static int radix(String sql, int at, int limit, Dialect dialect) {
        if (sql.charAt(at) != '0') {
            return 10;
        }
        char letter = Words.lowerCase(charAt(sql, at + 1, limit));
        int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
        // SQL Server's empty binary string is 0x.
        boolean mayBeEmpty = radix == 16 && dialect == Dialect.SQLSERVER;
        return radix == 10 || mayBeEmpty || digitsEnd(sql, at + 2, limit, radix, dialect) > at + 2 ? radix : 10;
    }

    private static int digitsEnd(String sql, int from, int limit, int radix, Dialect dialect) {
        // In MySQL 2030_01 is a name; elsewhere 1_000 is a number.
        boolean underscores = !dialect.isMysql();
        int i = from;
        while (isDigit(charAt(sql, i, limit), radix)
                || (underscores && charAt(sql, i, limit) == '_' && isDigit(charAt(sql, i + 1, limit), radix))) {
            i++;
        }
        return i;
    }

    private static boolean isDigit(char c, int radix) {
        return radix == 10 ? Words.isDigit(c) : c < 0x80 && Character.digit(c, radix) >= 0;
    }

    /** Whether an odd number of backslashes precedes a closing quote. The opening quote ends the count. */
    private static boolean followsBackslash(String sql, int quote) {
        int i = quote;
        while (sql.charAt(i - 1) == '\\') {
            i--;
        }
        return (quote - i) % 2 == 1;
    }

    private static int find(String sql, char c, int from, int limit) {
        if (limit == sql.length()) {
            return sql.indexOf(c, from);
        }
        // Inside a hint, indexOf would read to the end of the text once for every hint.
        for (int i = from; i < limit; i++) {
            if (sql.charAt(i) == c) {
                return i;
            }
        }
        return UNCLOSED;
    }
}
