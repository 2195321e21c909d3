package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How one normalised text differs from another.
 *
 * @param dropped the runs of words that only the first has
 * @param added those that only the second has
 */
public record Rewording(List<String> dropped, List<String> added) {
    /** A word with its qualifier, and the space before it. */
    private record Word(String text, boolean spaced) {}

    public static Rewording of(String before, String now) {
        List<Word> old = words(before);
        List<Word> young = words(now);
        // The length of the longest common subsequence of each pair of tails.
        int[][] common = new int[old.size() + 1][young.size() + 1];
        for (int o = old.size() - 1; o >= 0; o--) {
            for (int y = young.size() - 1; y >= 0; y--) {
                common[o][y] = old.get(o).text.equals(young.get(y).text)
                        ? common[o + 1][y + 1] + 1
                        : Math.max(common[o + 1][y], common[o][y + 1]);
            }
        }
        BitSet keptOld = new BitSet();
        BitSet keptYoung = new BitSet();
        for (int o = 0, y = 0; o < old.size() && y < young.size(); ) {
            if (old.get(o).text.equals(young.get(y).text)) {
                keptOld.set(o++);
                keptYoung.set(y++);
            } else if (common[o + 1][y] >= common[o][y + 1]) {
                o++;
            } else {
                y++;
            }
        }
        List<String> dropped = phrases(old, keptOld);
        List<String> added = phrases(young, keptYoung);
        // What both lists have was only moved.
        dropped.removeIf(added::remove);
        return new Rewording(dropped, added);
    }

    /** The share of two texts' words that both have, in any order. */
    public static double likeness(String one, String other) {
        Map<String, Integer> surplus = new HashMap<>();
        List<Word> first = words(one);
        List<Word> second = words(other);
        first.forEach(word -> surplus.merge(word.text, 1, Integer::sum));
        second.forEach(word -> surplus.merge(word.text, -1, Integer::sum));
        return 1 - surplus.values().stream().mapToInt(Math::abs).sum() / Math.max(1.0, first.size() + second.size());
    }

    /** The verb and the first table, as in {@code select from book}. A text that changes mostly keeps them. */
    public static String subjectOf(String text) {
        Tokens tokens = new Tokens(text);
        List<Clause> clauses = Clause.split(tokens, 0, tokens.size());
        for (int c = 0; c < clauses.size(); c++) {
            Clause clause = clauses.get(c);
            if (clause.kind() == Clause.Kind.TABLES && Clause.opensQuery(tokens, clause.body())) {
                clauses = Clause.split(tokens, clause.body() + 1, tokens.contentsEnd(clause.body()));
                c = -1;
            } else if (clause.kind() == Clause.Kind.TABLES) {
                return tokens.get(clause.start()) + " " + tokens.get(tokens.afterQualifiers(clause.body()));
            }
        }
        return tokens.get(0);
    }

    private static List<Word> words(String text) {
        Tokens tokens = new Tokens(text);
        List<Word> words = new ArrayList<>();
        for (int i = 0; i < tokens.size(); ) {
            StringBuilder word = new StringBuilder();
            boolean spaced = tokens.hasSpaceBefore(i);
            for (int last = tokens.afterQualifiers(i); i <= last; i++) {
                word.append(tokens.get(i));
            }
            words.add(new Word(word.toString(), spaced));
        }
        return words;
    }

    /** The runs of words that are not kept. */
    private static List<String> phrases(List<Word> words, BitSet kept) {
        List<String> phrases = new ArrayList<>();
        for (int at = kept.nextClearBit(0); at < words.size(); at = kept.nextClearBit(at)) {
            StringBuilder phrase = new StringBuilder();
            for (; at < words.size() && !kept.get(at); at++) {
                phrase.append(words.get(at).spaced ? " " : "").append(words.get(at).text);
            }
            phrases.add(phrase.toString().replaceAll("^[ ,]+|,$", ""));
        }
        phrases.removeIf(String::isEmpty);
        return phrases;
    }
}
