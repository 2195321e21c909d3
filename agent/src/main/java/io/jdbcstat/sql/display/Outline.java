package io.jdbcstat.sql.display;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One text, fitted to a width by leaving out its tokens in the order of their {@link Ranks}. */
final class Outline {
    private static final String GAP = "…";
    /** The rank of a token that is shown whatever else has to go. */
    private static final int KEPT = -1;

    private final String text;
    private final Tokens tokens;
    private final int[] ranks;
    /** The token that names the first table; -1 if there is none. */
    private final int table;
    /** The highest rank that the last {@link #fit} showed. */
    private int shownRank = Ranks.NOISE;

    Outline(String text) {
        this.text = text;
        tokens = new Tokens(text);
        Ranks ranked = Ranks.of(tokens);
        ranks = ranked.byToken();
        table = ranked.firstTable();
    }

    String fit(int width) {
        if (text.length() <= width) {
            return text;
        }
        int[] levels = Arrays.stream(ranks)
                .filter(rank -> rank > 0)
                .sorted()
                .distinct()
                .toArray();
        int low = -1;
        for (int high = levels.length - 1; low < high; ) {
            int middle = (low + high + 1) / 2;
            if (show(levels[middle]).length() <= width) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        // The start of the first condition says more than none of it.
        shownRank = low >= 0 ? levels[low] : levels.length > 0 && levels[0] == 1 ? 1 : 0;
        String shown = show(shownRank);
        if (shown.length() > width && Arrays.stream(ranks).anyMatch(rank -> rank == KEPT)) {
            shownRank = 0;
            shown = show(shownRank);
        }
        String cut = cut(shown, width);
        return table < 0 || cut.equals(shown) || cut.contains(tokens.get(table)) ? cut : verbAndTable(width);
    }

    /** When nothing more fits. Tables with long names mostly differ at the end, so that is kept. */
    private String verbAndTable(int width) {
        String name = tokens.get(table);
        String verb = tokens.get(0) + " " + GAP + " ";
        if (verb.length() + name.length() <= width) {
            return verb + name;
        }
        int from = name.length() - (width - verb.length() - GAP.length());
        return name.length() <= width || from >= name.length() || Character.isLowSurrogate(name.charAt(from))
                ? cut(name, width)
                : verb + GAP + name.substring(from);
    }

    /** Each word, alone and after the one before it, which tells a column in a condition from one in a list. */
    static Set<String> phrases(Tokens tokens) {
        Set<String> phrases = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            phrases.add(tokens.get(i));
            phrases.add(phrase(tokens, i));
        }
        return phrases;
    }

    /**
     * From now on shows the hidden word that fewest of the texts that read alike have. A word never takes the table's
     * room, and a column of a list does not take that of the first condition.
     *
     * @param counts how many of those {@code texts} have each of their {@link #phrases}
     * @return the word; none if all the texts have all of them, or there is no room. The outline is then of no more use
     */
    Optional<Integer> keepRarest(Map<String, Integer> counts, int texts, int width) {
        fit(width);
        return IntStream.range(0, ranks.length)
                .filter(i ->
                        ranks[i] > shownRank && !tokens.is(i, ",") && counts.getOrDefault(phrase(tokens, i), 0) < texts)
                .boxed()
                .min(Comparator.<Integer, Boolean>comparing(i -> ranks[i] == Ranks.NOISE)
                        .thenComparing(i -> counts.getOrDefault(tokens.get(i), 0))
                        .thenComparing(i -> counts.getOrDefault(phrase(tokens, i), 0))
                        .thenComparing(i -> !tokens.isName(i))
                        .thenComparing(i -> ranks[i]))
                .filter(word -> {
                    int leastRank = ranks[word] >= Ranks.SCHEMA ? Ranks.FIRST_CONDITION : 0;
                    keep(word);
                    return show(leastRank).length() <= width;
                });
    }

    /** A keyword or a name alone says little, so all of {@code order by name} or {@code left join pets} is kept. */
    void keep(int word) {
        int first = word;
        while (tokens.isQualifier(first - 1) || Clause.isLinkingWord(tokens, first - 1)) {
            first--;
        }
        int last = word;
        while (tokens.isQualifier(last) || Clause.isLinkingWord(tokens, last)) {
            last++;
        }
        for (int i = first; i <= last && i < ranks.length; i++) {
            if (i == word || !tokens.isQualifier(i)) {
                ranks[i] = KEPT;
            }
        }
    }

    private static String phrase(Tokens tokens, int i) {
        int before = i - 1;
        while (before > i - 4 && tokens.isQualifier(before)) {
            before--;
        }
        return tokens.get(before) + " " + tokens.get(i);
    }

    private String show(int maxRank) {
        StringBuilder shown = new StringBuilder();
        boolean space = false;
        boolean inGap = false;
        for (int i = 0; i < ranks.length; i++) {
            boolean closes = tokens.is(i, ")") || tokens.is(i, ",") || tokens.is(i, ";");
            space = !closes && (space || tokens.hasSpaceBefore(i));
            boolean visible = ranks[i] <= maxRank;
            boolean startsGap = !visible && !inGap && ranks[i] != Ranks.NOISE && ranks[i] != Ranks.SCHEMA;
            if (visible || startsGap) {
                boolean afterBracket = shown.isEmpty() || shown.charAt(shown.length() - 1) == '(';
                if (!afterBracket && (space || startsGap || (inGap && !closes))) {
                    shown.append(' ');
                }
                shown.append(visible ? tokens.get(i) : GAP);
                inGap = startsGap;
                space = false;
            }
        }
        return shown.toString();
    }

    /** At most {@code width} characters, and no half of a surrogate pair. */
    static String cut(String line, int width) {
        if (line.length() <= width) {
            return line;
        }
        int end = width - GAP.length();
        if (end > 0 && Character.isHighSurrogate(line.charAt(end - 1))) {
            end--;
        }
        String start = end < 0 ? "" : line.substring(0, end);
        return end < 0 || start.stripTrailing().endsWith(GAP) ? start.stripTrailing() : start + GAP;
    }
}
