package io.jdbcstat.cli.gate;

import io.jdbcstat.common.text.PlainText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts any name or statement on one line of a baseline, such that an editor's trimming cannot change it. */
final class Escapes {
    private static final Pattern SPACE_AT_AN_END = Pattern.compile("\\A\\p{javaWhitespace}|\\p{javaWhitespace}\\z");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([\\\\nrt]))");

    private Escapes() {}

    static String escape(String text) {
        return SPACE_AT_AN_END
                .matcher(PlainText.line(text.replace("\\", "\\\\")))
                .replaceAll(space -> "\\\\u%04x".formatted((int) space.group().charAt(0)));
    }

    /** A name may be followed by a comment. */
    static String escapeName(String name) {
        return escape(name).replaceAll("(^| )#", "$1\\\\u0023");
    }

    static String unescape(String line) {
        return ESCAPE.matcher(line).replaceAll(escape -> {
            String unit = escape.group(1);
            return Matcher.quoteReplacement(
                    unit == null ? escape.group().translateEscapes() : Character.toString(Integer.parseInt(unit, 16)));
        });
    }
}
