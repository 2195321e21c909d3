package io.jdbcstat.common.settings;

import java.util.ArrayList;
import java.util.List;

/** One {@code name=value}, as the user wrote it. */
public record Argument(String name, String value) {
    /**
     * Splits agent arguments. A comma ends a value only where another setting follows, so a list or a pattern keeps
     * its commas, and {@code sample_rate=0,25} is one bad value rather than 0.
     */
    public static List<Argument> split(String arguments) {
        List<Argument> all = new ArrayList<>();
        int start = 0;
        int end = 0;
        for (int from = 0; from < arguments.length(); ) {
            int comma = arguments.indexOf(',', from);
            int to = comma < 0 ? arguments.length() : comma;
            String piece = arguments.substring(from, to).strip();
            if (!piece.isEmpty()) {
                if (all.isEmpty() || !all.get(all.size() - 1).continuesWith(piece, arguments.charAt(end - 1))) {
                    start = from;
                } else {
                    all.remove(all.size() - 1);
                }
                end = to;
                all.add(of(arguments.substring(start, end)));
            }
            from = to + 1;
        }
        return all;
    }

    private static Argument of(String item) {
        int equals = item.indexOf('=');
        return equals < 0
                ? new Argument(item.strip(), "")
                : new Argument(
                        item.substring(0, equals).strip(),
                        item.substring(equals + 1).strip());
    }

    private boolean continuesWith(String piece, char beforeComma) {
        Option option = Option.named(name);
        if (option == Option.IGNORE && beforeComma == '\\') {
            return true;
        }
        String nextName = of(piece).name;
        boolean assigns = piece.indexOf('=') >= 0;
        if (Option.named(nextName) != null) {
            return false;
        }
        if (option == Option.HTTP_PASSWORD) {
            // Taken for an unknown setting, the rest of a password would be printed.
            return true;
        }
        if (option != null && option.syntax().holdsWords()) {
            return !(assigns && isWord(nextName));
        }
        return !assigns && !isWord(nextName);
    }

    private static boolean isWord(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (!Character.isLetter(c) && (at == 0 || !(Character.isDigit(c) || c == '_' || c == '-'))) {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
