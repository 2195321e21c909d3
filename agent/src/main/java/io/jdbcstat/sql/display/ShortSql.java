package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Shortens normalised statements so that their tables and conditions show, as in
 * {@code select … from owners left join pets where id = ?}. Widths count characters, and nothing is escaped.
 */
public final class ShortSql {
    /** The most words that a text keeps only to differ from others. */
    private static final int MAX_KEPT_WORDS = 3;

    private ShortSql() {}

    /** The text itself if it fits, or else as much as fits of what matters most. */
    public static String of(String text, int width) {
        return text.length() <= width ? text : new Outline(text).fit(width);
    }

    /**
     * The short form of each text, such that different texts read differently. Those that would read alike keep a word
     * that sets them apart or, failing that, end in a number. The order of the texts does not matter.
     */
    public static Map<String, String> ofAll(Collection<String> texts, int width) {
        Map<String, String> shortened = new HashMap<>();
        for (String text : texts) {
            shortened.computeIfAbsent(text, whole -> of(whole, width));
        }
        Map<String, Outline> outlines = new HashMap<>();
        for (int round = 0; round < MAX_KEPT_WORDS; round++) {
            for (Set<String> alike : readingAlike(shortened).values()) {
                Map<String, Integer> counts = new HashMap<>();
                for (String text : alike) {
                    Outline outline = outlines.computeIfAbsent(text, Outline::new);
                    outline.phrases().forEach(phrase -> counts.merge(phrase, 1, Integer::sum));
                }
                for (String text : alike) {
                    Outline outline = outlines.computeIfAbsent(text, Outline::new);
                    outline.fit(width);
                    outline.keepRarest(counts, alike.size());
                    shortened.put(text, outline.fit(width));
                }
            }
        }
        numberTheRest(shortened, width);
        return shortened;
    }

    private static void numberTheRest(Map<String, String> shortened, int width) {
        Set<String> taken = new HashSet<>(shortened.values());
        for (Set<String> alike : readingAlike(shortened).values()) {
            int number = 2;
            for (String text : new ArrayList<>(alike).subList(1, alike.size())) {
                String numbered;
                do {
                    String suffix = " #" + number++;
                    numbered = of(text, width - suffix.length()) + suffix;
                } while (!taken.add(numbered));
                if (numbered.length() <= width) {
                    shortened.put(text, numbered);
                }
            }
        }
    }

    /** The texts behind each short form that several have. */
    private static Map<String, Set<String>> readingAlike(Map<String, String> shortened) {
        Map<String, Set<String>> groups = new TreeMap<>();
        shortened.forEach((text, form) ->
                groups.computeIfAbsent(form, key -> new TreeSet<>()).add(text));
        groups.values().removeIf(texts -> texts.size() == 1);
        return groups;
    }
}
