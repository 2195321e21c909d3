package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Why a statement may run many times in one request, judged from its tokens alone. Only {@link #ONE_BY_ONE} is a misuse.
 *
 * <p>A normalised text shows neither the length of a list nor its values. So {@code owner_id = ? and state in (...)} is
 * told from {@code tenant_id = ? and id in (...)} by the names of the columns.
 */
public enum Repetition {
    /** Each run serves one key. */
    ONE_BY_ONE,
    MANY_KEYS,
    NEXT_PAGE,
    SEQUENCE;

    private static final Set<String> SEQUENCE_CALLS = words("""
            nextval currval lastval gen_id last_insert_id last_insert_rowid scope_identity identity identity_val_local
            ident_current""");

    /** Those of Oracle and Db2, and the columns of the tables that Hibernate and EclipseLink keep for sequences. */
    private static final Set<String> SEQUENCE_VALUES =
            words("nextval currval next_val next_hi sequence_next_hi_value seq_count");

    /** Their first argument is many values. */
    private static final Set<String> LIST_CALLS = words("""
            unnest table array_contains json_table json_each jsonb_array_elements_text openjson string_split
            string_to_array""");

    private static final Set<String> KEYS = words("id ids uuid guid key pk fk oid");

    /** The last words of columns that have few values. A list of those is a filter, and no batch. */
    private static final Set<String> CATEGORIES = words("""
            state status type dtype kind role category class level priority severity stage phase flag lang language
            locale currency active enabled deleted archived processed published done sent""");

    /** The last words of columns that all of a request's rows share. */
    private static final Set<String> TENANTS = words("tenant org organization organisation realm workspace");

    private static final Set<String> LIMITS = words("limit top rownum");

    public static Repetition of(String text) {
        return new Reading(new Tokens(text)).verdict();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    /** A column's name in words, such as {@code owner} and {@code id}. */
    private record Column(List<String> words) {
        static Column named(String token) {
            String spaced = token.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[\\W_]+", " ");
            return new Column(List.of(spaced.strip().toLowerCase(Locale.ROOT).split(" ")));
        }

        private String last() {
            return words.get(words.size() - 1);
        }

        /** {@code status} of {@code order_status_id}. */
        private String noun() {
            boolean suffix = KEYS.contains(last()) || last().equals("code");
            return suffix && words.size() > 1 ? words.get(words.size() - 2) : last();
        }

        boolean isCategory() {
            return CATEGORIES.contains(noun());
        }

        boolean isShared() {
            return TENANTS.contains(noun());
        }

        boolean isKey() {
            return KEYS.contains(last()) || (last().endsWith("id") && !last().matches(".*(paid|valid|void)"));
        }
    }

    /** What one pass over a text's tokens finds. */
    private static final class Reading {
        private final Tokens tokens;
        private final List<Column> equalToValue = new ArrayList<>();
        private final List<Column> inList = new ArrayList<>();
        private final List<Column> above = new ArrayList<>();
        private final List<Column> below = new ArrayList<>();
        private final List<Column> orderedBy = new ArrayList<>();
        private boolean sequence;
        private boolean keysAsRows;
        private boolean limited;
        private boolean skipsRows;

        Reading(Tokens tokens) {
            this.tokens = tokens;
            for (int i = 0; i < tokens.size(); i++) {
                readSequence(i);
                readList(i);
                readComparison(i);
                readPaging(i);
            }
        }

        Repetition verdict() {
            if (sequence) {
                return SEQUENCE;
            }
            if (keysAsRows || inList.stream().anyMatch(this::isListOfKeys)) {
                return MANY_KEYS;
            }
            return skipsRows || goesOnFromLastRow() || takesWhatIsLeft() ? NEXT_PAGE : ONE_BY_ONE;
        }

        private boolean isListOfKeys(Column column) {
            if (column.isCategory() || column.isShared()) {
                // A reference to a table of categories can also be what a batch fetch goes by.
                return column.isKey() && !picksByValue();
            }
            return column.isKey() || !picksByKey();
        }

        /** A range of keys, or a limit with a bound on the column that the rows are sorted by. */
        private boolean goesOnFromLastRow() {
            boolean range = above.stream().anyMatch(column -> column.isKey() && below.contains(column));
            List<Column> bounded = new ArrayList<>(above);
            bounded.addAll(below);
            bounded.retainAll(orderedBy);
            // "The latest five of this owner since then" has a bound and a limit too, but not on a key.
            return (range && !picksByKey())
                    || (limited && bounded.stream().anyMatch(column -> column.isKey() || !picksByKey()));
        }

        /** A queue that is worked off in portions. */
        private boolean takesWhatIsLeft() {
            return limited && !picksByValue();
        }

        private boolean picksByKey() {
            return equalToValue.stream().anyMatch(column -> column.isKey() && !column.isShared());
        }

        private boolean picksByValue() {
            return equalToValue.stream()
                    .anyMatch(column -> !column.isShared() && (column.isKey() || !column.isCategory()));
        }

        private void readSequence(int i) {
            String word = String.join("_", Column.named(tokens.get(i)).words);
            sequence |= SEQUENCE_VALUES.contains(word)
                    || tokens.is(i, "@@identity")
                    || (SEQUENCE_CALLS.contains(word) && tokens.is(i + 1, "("))
                    || (tokens.is(i, "value") && tokens.is(i + 1, "for"));
        }

        private void readList(int i) {
            boolean values = tokens.opensBracket(i + 1) && holdsValue(i + 1);
            if (tokens.is(i, "in") && values && !tokens.is(i - 1, "not") && !Clause.opensQuery(tokens, i + 1)) {
                keysAsRows |= tokens.is(i + 2, "(") && tokens.is(i - 1, ")");
                inList.add(columnBefore(i));
            } else if (tokens.is(i, "any") && values && tokens.is(i - 1, "=") && !Clause.opensQuery(tokens, i + 1)) {
                inList.add(columnBefore(i - 1));
            } else {
                keysAsRows |= (tokens.is(i, LIST_CALLS) && values && firstArgumentHoldsValue(i + 1))
                        || (tokens.is(i, "find_in_set") && values && !firstArgumentHoldsValue(i + 1))
                        || (tokens.is(i, "values") && tokens.is(i - 1, "(") && values)
                        || (tokens.is(i, "...") && tokens.is(i - 1, "all"));
            }
            if (tokens.is(i, "or") && tokens.is(i + 1, "...")) {
                keysAsRows |= tokens.is(i - 1, ")");
                if (tokens.is(i - 2, "=") && !equalToValue.isEmpty()) {
                    inList.add(equalToValue.remove(equalToValue.size() - 1));
                }
            }
        }

        private void readComparison(int i) {
            if (tokens.is(i, "between") && isValue(i + 1)) {
                above.add(columnBefore(i));
                below.add(columnBefore(i));
            }
            boolean sign = tokens.is(i, "=") || tokens.is(i, "<") || tokens.is(i, ">") || tokens.is(i, "like");
            if (!sign || tokens.is(i - 1, "<") || tokens.is(i - 1, ">") || tokens.is(i - 1, "!")) {
                return;
            }
            int right = tokens.is(i + 1, "=") ? i + 2 : i + 1;
            boolean valueFirst = tokens.is(i - 1, "?") && tokens.isName(right);
            if (valueFirst || isValue(right)) {
                Column column = valueFirst ? columnAt(right) : columnBefore(i);
                boolean greater = tokens.is(i, valueFirst ? "<" : ">");
                (tokens.is(i, "=") || tokens.is(i, "like") ? equalToValue : greater ? above : below).add(column);
                skipsRows |= greater && column.words.stream().anyMatch(word -> word.matches("rn|rownum|rownumber"));
            }
        }

        private void readPaging(int i) {
            limited |= (tokens.is(i, LIMITS) && !tokens.is(i + 1, "=") && !tokens.is(i + 1, ","))
                    || (tokens.is(i, "fetch") && (tokens.is(i + 1, "first") || tokens.is(i + 1, "next")));
            skipsRows |= ((tokens.is(i, "offset") || tokens.is(i, "skip")) && isValue(i + 1))
                    || (tokens.is(i, "limit") && tokens.is(i + 1, "?") && tokens.is(i + 2, ","));
            if (tokens.is(i, "order") && tokens.is(i + 1, "by")) {
                int item = i + 2;
                do {
                    orderedBy.add(columnAt(item));
                    item = tokens.afterQualifiers(item) + 1;
                    item += tokens.is(item, "asc") || tokens.is(item, "desc") ? 2 : 1;
                } while (tokens.is(item - 1, ","));
            }
        }

        /** A marker, also in a tuple or inside a call such as {@code cast(? as int)}; but not {@code any(?)}. */
        private boolean isValue(int i) {
            int open = tokens.isName(i) && !tokens.is(i, "any") ? i + 1 : i;
            return tokens.is(i, "?")
                    || (tokens.is(open, "?") && !tokens.is(i, "not"))
                    || (tokens.opensBracket(open) && !Clause.opensQuery(tokens, open) && holdsValue(open));
        }

        private boolean firstArgumentHoldsValue(int open) {
            return hasValue(
                    open + 1,
                    Clause.itemBounds(tokens, open + 1, tokens.contentsEnd(open))
                            .get(1));
        }

        private boolean holdsValue(int open) {
            return hasValue(open + 1, tokens.after(open));
        }

        private boolean hasValue(int from, int to) {
            for (int i = from; i < to; i++) {
                if (tokens.get(i).endsWith("?")
                        || tokens.get(i).contains("...")
                        || tokens.get(i).contains("[?")) {
                    return true;
                }
            }
            return false;
        }

        private Column columnAt(int i) {
            return Column.named(tokens.get(tokens.afterQualifiers(i)));
        }

        /** Of a call or a tuple, the last name in it. */
        private Column columnBefore(int i) {
            int name = i - 1;
            while (tokens.is(name, ")")) {
                name--;
            }
            return Column.named(tokens.get(name));
        }
    }
}
