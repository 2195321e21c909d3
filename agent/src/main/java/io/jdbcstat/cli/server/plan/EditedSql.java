package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.SqlToken;
import java.util.ArrayList;
import java.util.List;

/** A statement that is being rewritten. Past either end it reads as an empty token, so rules need no bounds checks. */
final class EditedSql {
    private static final SqlToken NOTHING = new SqlToken(" ", true);

    private final List<SqlToken> tokens;

    EditedSql(String text) {
        tokens = new ArrayList<>(SqlToken.split(text));
    }

    int size() {
        return tokens.size();
    }

    SqlToken at(int i) {
        return i < 0 || i >= tokens.size() ? NOTHING : tokens.get(i);
    }

    /** Whether these tokens stand in a row, from that index on. */
    boolean has(int from, String... texts) {
        for (int i = 0; i < texts.length; i++) {
            if (!at(from + i).is(texts[i])) {
                return false;
            }
        }
        return true;
    }

    /** Replaces those from the first index up to, but without, the second. */
    void replace(int from, int to, String text) {
        List<SqlToken> replacement = SqlToken.split((at(from).spaced() ? " " : "") + text);
        tokens.subList(from, to).clear();
        tokens.addAll(from, replacement);
    }

    /** The index of the first of these tokens outside brackets, in that range; its end if there is none. */
    int find(int from, int to, String... any) {
        for (int i = from; i < to; i = at(i).is("(", "[") ? partner(i) + 1 : i + 1) {
            if (at(i).is(any)) {
                return i;
            }
        }
        return to;
    }

    String text() {
        return text(0, size());
    }

    String text(int from, int to) {
        return SqlToken.join(tokens.subList(from, to));
    }

    /** The index of the bracket that pairs with this one; past the end if there is none. */
    int partner(int bracket) {
        int step = at(bracket).is("(", "[") ? 1 : -1;
        int depth = 0;
        int i = bracket;
        for (; i >= 0 && i < size(); i += step) {
            depth += at(i).is("(", "[") ? 1 : at(i).is(")", "]") ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return i;
    }

    /** The number of items in the brackets that open or close here. */
    int items(int bracket) {
        int end = Math.max(bracket, partner(bracket));
        int items = 1;
        for (int i = Math.min(bracket, partner(bracket)) + 1; i < end; i++) {
            if (at(i).is("(", "[")) {
                i = partner(i);
            } else if (at(i).is(",")) {
                items++;
            }
        }
        return items;
    }
}
