package io.jdbcstat.sql;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Says what PostgreSQL takes each value of a statement for, in the order of its normalised text. An entry is a type,
 * and then marks for what else decides a plan. No part of a value is in it.
 */
public final class ValueTypes {
    /** The server infers the type, as it does for a string. */
    public static final String UNKNOWN = "unknown";

    public static final String LITERAL = "literal";
    public static final String NULL = "null";

    /** A pattern of LIKE that begins with plain text. */
    public static final String PREFIX = "prefix";

    /** One that begins with a wildcard. */
    public static final String INFIX = "infix";

    /** Parts the entries for the fields of a folded row. */
    public static final String BETWEEN_FIELDS = ",";

    private static final int MAX_SQL_CHARS = 32_768;
    private static final int MAX_CHARS = 2048;

    /** What is bound to a statement's markers. The first has the number 0. */
    public interface Markers {
        String type(int marker);

        boolean isNull(int marker);

        /** False for whatever is no string. */
        boolean beginsWithWildcard(int marker);
    }

    private final String sql;
    private final ShownTokens tokens;
    private final Markers markers;
    private final Lexer lexer = new Lexer();

    /** Where each marker is in the text, those that were folded away included. */
    private final int[] markerStarts;

    private ValueTypes(ShownTokens tokens, Markers markers) {
        this.sql = tokens.sql;
        this.tokens = tokens;
        this.markers = markers;
        this.markerStarts = findMarkers();
    }

    /** The entries with the separator between them; null for a text that has no value, or is too long to say. */
    public static @Nullable String of(String sql, Markers markers, String separator) {
        if (sql.length() > MAX_SQL_CHARS) {
            return null;
        }
        ShownTokens tokens = new Normaliser().shownTokens(sql, Dialect.POSTGRESQL);
        if (tokens.size() > Normaliser.MAX_TEXT_CHARS) {
            return null;
        }
        String joined = new ValueTypes(tokens, markers).join(separator);
        return joined.isEmpty() || joined.length() > MAX_CHARS ? null : joined;
    }

    public static boolean isWildcard(char c) {
        return c == '%' || c == '_';
    }

    private String join(String separator) {
        StringJoiner entries = new StringJoiner(separator);
        boolean inHint = false;
        for (int i = 0; i < tokens.size(); i++) {
            int token = tokens.token(i);
            inHint = token == Token.HINT_OPEN || (inHint && token != Token.COMMENT_CLOSE);
            if (!inHint && (token == Token.VALUE || token == Token.GENERATED)) {
                entries.add(type(tokens.start(i), tokens.end(i)) + marks(i));
            } else if (!inHint && token == Token.ELLIPSIS && Token.opensBracket(tokens.token(i - 1))) {
                entries.add(folded(i));
            }
        }
        return entries.toString();
    }

    /** A list is as its first item, and a row has an entry for each field. */
    private String folded(int fold) {
        boolean isList = tokens.token(fold - 1) == '[' || isWord(fold - 2, "in");
        StringJoiner fields = new StringJoiner(BETWEEN_FIELDS);
        lexer.reset(sql, Dialect.POSTGRESQL, false);
        lexer.end = tokens.end(fold - 1);
        int token;
        do {
            token = lexer.next();
            if (token == '-' || token == '+') {
                lexer.extendToSignedNumber();
            }
            fields.add(type(lexer.start, lexer.end));
            while (token != ',' && token != Token.END && token != Token.UNREADABLE && !Token.closesBracket(token)) {
                token = lexer.next();
            }
        } while (token == ',' && !isList);
        return fields.toString();
    }

    private String type(int start, int end) {
        int marker = Arrays.binarySearch(markerStarts, start);
        if (marker >= 0) {
            return markers.type(marker);
        }
        char first = Literals.charAt(sql, start, sql.length());
        if (Words.isDigit(first) || first == '-' || first == '+' || first == '.') {
            return numberType(start, end) + " " + LITERAL;
        }
        return (Words.listed("true false", sql, start, end) ? "bool" : UNKNOWN) + " " + LITERAL;
    }

    private String numberType(int start, int end) {
        BigInteger size = BigInteger.ZERO;
        for (int at = start; at < end && size.bitLength() <= Long.SIZE; at++) {
            char c = Words.lowerCase(sql.charAt(at));
            if (c == '.' || c == 'e') {
                return "numeric";
            }
            if (Words.isDigit(c)) {
                size = size.multiply(BigInteger.TEN).add(BigInteger.valueOf(c - '0'));
            }
        }
        int bits = (sql.charAt(start) == '-' ? size.negate() : size).bitLength();
        return bits < Integer.SIZE ? "int4" : bits < Long.SIZE ? "int8" : "numeric";
    }

    private String marks(int value) {
        int start = tokens.start(value);
        int marker = Arrays.binarySearch(markerStarts, start);
        if (marker < 0 ? Words.listed(NULL, sql, start, tokens.end(value)) : markers.isNull(marker)) {
            // Only a test such as "? is null" makes another plan of a bound null.
            return marker < 0 || isTested(value) ? " " + NULL : "";
        }
        if (!beginsPattern(value)) {
            return "";
        }
        int quote = sql.indexOf('\'', start);
        boolean wild = marker >= 0
                ? markers.beginsWithWildcard(marker)
                : quote < 0 || quote >= tokens.end(value) || isWildcard(Literals.charAt(sql, quote + 1, sql.length()));
        return " " + (wild ? INFIX : PREFIX);
    }

    /** Also through a cast. */
    private boolean isTested(int value) {
        return isWord(value + 1, "is as") || tokens.token(value + 1) == Token.DOUBLE_COLON;
    }

    /** As in {@code like ?} and {@code like lower(concat(?, ?))}. */
    private boolean beginsPattern(int value) {
        int before = value - 1;
        while (tokens.token(before) == '('
                || (tokens.token(before + 1) == '('
                        && tokens.token(before) == Token.WORD
                        && !isWord(before, "like ilike"))) {
            before--;
        }
        return isWord(before, "like ilike");
    }

    private boolean isWord(int i, String words) {
        return tokens.token(i) == Token.WORD && Words.listed(words, sql, tokens.start(i), tokens.end(i));
    }

    private int[] findMarkers() {
        int[] starts = new int[16];
        int count = 0;
        boolean inHint = false;
        lexer.reset(sql, Dialect.POSTGRESQL, false);
        for (int token = lexer.next(); token != Token.END && token != Token.UNREADABLE; token = lexer.next()) {
            inHint = token == Token.HINT_OPEN || (inHint && token != Token.COMMENT_CLOSE);
            if (token == Token.VALUE && !inHint && sql.charAt(lexer.start) == '?') {
                starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
                starts[count++] = lexer.start;
            }
        }
        return Arrays.copyOf(starts, count);
    }
}
