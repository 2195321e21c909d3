package io.jdbcstat.cli.server;

import io.jdbcstat.sql.Normaliser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a normalised text: a word, a quoted name, a number, a numbered parameter, {@code ...}, {@code ::}, {@code ??} or any other
 * single character. Such a text has no strings and no comments but hints; where a forged one has, their opening
 * characters come out as tokens.
 *
 * <p>It is not the normaliser's lexer, which drops comments and guesses at broken quotes. What is sent to a server must
 * be split as PostgreSQL splits it, with nothing passed over that it would read.
 *
 * @param spaced whether white space or a hint stood before it
 */
public record SqlToken(String text, boolean spaced) {
    public static final String VALUE = "?";
    public static final String FOLD = "...";

    /** JDBC's way to write PostgreSQL's operator {@code ?}. */
    public static final String QUESTION_MARK = "??";

    /** As in PostgreSQL, every character outside ASCII is a letter. */
    private static final String WORD = "[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+";

    private static final Pattern NEXT = Pattern.compile(
            "(?<blank>\\s++|/\\*\\+.*?\\*/)|\"[^\"]*+\"|" + WORD + "|\\$?\\d++|\\.\\.\\.|::|\\?\\?|.", Pattern.DOTALL);

    /** Whether the text is only a part of its statement. No whole one is longer than the limit. */
    public static boolean isCut(String text) {
        return text.length() > Normaliser.MAX_TEXT_CHARS || Normaliser.isCut(text);
    }

    /** Without the hints. */
    public static List<SqlToken> split(String text) {
        List<SqlToken> tokens = new ArrayList<>();
        boolean spaced = false;
        for (Matcher next = NEXT.matcher(text); next.find(); ) {
            boolean blank = next.start("blank") >= 0;
            if (!blank) {
                tokens.add(new SqlToken(next.group(), spaced));
            }
            spaced = blank;
        }
        return tokens;
    }

    public static String join(List<SqlToken> tokens) {
        StringBuilder text = new StringBuilder();
        boolean afterParameter = false;
        for (SqlToken token : tokens) {
            // A digit would become part of the parameter's number.
            boolean spaced = token.spaced || (afterParameter && Character.isDigit(token.text.charAt(0)));
            text.append(spaced ? " " : "").append(token.text);
            afterParameter = token.isParameter();
        }
        return text.toString().strip();
    }

    /** Whether they begin one of the kinds of statement that EXPLAIN plans without running it. */
    public static boolean isQueryOrWrite(List<SqlToken> tokens) {
        return tokens.stream()
                .filter(token -> !token.is("("))
                .limit(1)
                .anyMatch(first -> first.is("select", "with", "insert", "update", "delete", "merge"));
    }

    public boolean is(String... any) {
        for (String one : any) {
            if (text.equalsIgnoreCase(one)) {
                return true;
            }
        }
        return false;
    }

    /** As in {@code $1}. */
    public boolean isParameter() {
        return text.length() > 1 && text.charAt(0) == '$';
    }

    public boolean isWord() {
        char first = text.charAt(0);
        return first == '_' || first > Byte.MAX_VALUE || Character.isLetter(first);
    }
}
