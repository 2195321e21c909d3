package io.jdbcstat.cli.server;

import io.jdbcstat.sql.Normaliser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a normalised text: a word, a quoted name, a number, {@code ...}, {@code ::}, {@code ??} or any other
 * single character. Such a text has no strings and no comments but hints; where a forged one has, their opening
 * characters come out as tokens.
 *
 * @param spaced whether white space or a hint stood before it
 */
record SqlToken(String text, boolean spaced) {
    static final String VALUE = "?";
    static final String FOLD = "...";

    /** JDBC's way to write PostgreSQL's operator {@code ?}. */
    static final String QUESTION_MARK = "??";

    /** As in PostgreSQL, every character outside ASCII is a letter. */
    private static final String WORD = "[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+";

    private static final Pattern NEXT = Pattern.compile(
            "(?<blank>\\s++|/\\*\\+.*?\\*/)|\"[^\"]*+\"|" + WORD + "|\\d++|\\.\\.\\.|::|\\?\\?|.", Pattern.DOTALL);

    /** Whether the text is only a part of its statement. No whole one is longer than the limit. */
    static boolean isCut(String text) {
        return text.length() > Normaliser.MAX_TEXT_CHARS || Normaliser.isCut(text);
    }

    /** Without the hints. */
    static List<SqlToken> split(String text) {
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

    static String join(List<SqlToken> tokens) {
        StringBuilder text = new StringBuilder();
        tokens.forEach(token -> text.append(token.spaced ? " " : "").append(token.text));
        return text.toString().strip();
    }

    boolean is(String... any) {
        for (String one : any) {
            if (text.equalsIgnoreCase(one)) {
                return true;
            }
        }
        return false;
    }

    boolean isWord() {
        char first = text.charAt(0);
        return first == '_' || first > Byte.MAX_VALUE || Character.isLetter(first);
    }
}
