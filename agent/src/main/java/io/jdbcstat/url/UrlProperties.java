package io.jdbcstat.url;

import io.jdbcstat.sql.Literals;
import io.jdbcstat.sql.Words;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the {@code name=value} pairs in a JDBC URL. */
final class UrlProperties {
    /** Parts of the names of properties whose values often hold an {@code @}. */
    private static final String NAMES_WITH_AT =
            "password passwd pwd secret token key user uid name spn principal" + " sessionvariables initsql sql_mode";

    private UrlProperties() {}

    /**
     * The last value given for one of {@code names}, which are in lower case and separated by spaces. A value in
     * braces, where <code>}}</code> stands for one brace, or in quotes may hold separators, and so may one after a
     * backslash. After a mistyped separator it holds other pairs, so check its characters before showing it.
     */
    static @Nullable String value(String properties, String separators, String names) {
        String found = null;
        int at = 0;
        while (at < properties.length()) {
            int equals = indexOfAny(properties, separators + "=", at);
            if (equals == properties.length() || properties.charAt(equals) != '=') {
                at = equals + 1;
                continue;
            }
            int end = valueEnd(properties, separators, equals + 1);
            if (Words.listed(names, properties.substring(at, equals).strip())) {
                found = unquoted(properties.substring(equals + 1, end).strip());
            }
            at = end + 1;
        }
        return found == null || found.isEmpty() ? null : found;
    }

    /** The first position from {@code from} of one of the characters, or the length of the text. */
    static int indexOfAny(String text, String characters, int from) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    /** The position of the {@code =} of the first property in which an {@code @} is usual, or else the length. */
    static int firstThatMayHoldAt(String rest) {
        for (int equals = rest.indexOf('='); equals >= 0; equals = rest.indexOf('=', equals + 1)) {
            int end = equals;
            while (end > 0 && rest.charAt(end - 1) == ' ') {
                end--;
            }
            int start = end;
            while (start > 0 && Words.isPart(rest.charAt(start - 1))) {
                start--;
            }
            String name = rest.substring(start, end).toLowerCase(Locale.ROOT);
            if (containsAny(name, NAMES_WITH_AT)) {
                return equals;
            }
        }
        return rest.length();
    }

    private static boolean containsAny(String name, String parts) {
        for (String part : parts.split(" ", -1)) {
            if (name.contains(part)) {
                return true;
            }
        }
        return false;
    }

    private static int valueEnd(String properties, String separators, int start) {
        int length = properties.length();
        int at = start;
        while (at < length && properties.charAt(at) == ' ') {
            at++;
        }
        char first = Literals.charAt(properties, at, length);
        if (first == '{' || first == '"' || first == '\'') {
            int close = Literals.quotedEnd(properties, at, length, first == '{' ? '}' : first, false);
            at = close == Literals.UNCLOSED ? length : close;
        }
        at = indexOfAny(properties, separators, at);
        while (at < length && properties.charAt(at - 1) == '\\') {
            at = indexOfAny(properties, separators, at + 1);
        }
        return at;
    }

    /** Null for braces that are not closed where the value ends, since other properties may be inside. */
    private static @Nullable String unquoted(String value) {
        if (value.startsWith("{")) {
            return value.endsWith("}") && value.indexOf('=') < 0
                    ? value.substring(1, value.length() - 1).replace("}}", "}")
                    : null;
        }
        return value;
    }
}
