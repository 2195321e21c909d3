package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Shortens normalised statements so that their tables and conditions show, as in
 * {@code select … from owners left join pets where id = ?}. Widths count characters, and nothing is escaped.
 */
public final class ShortSql {
    /** The most words that a text keeps only to differ from others. */
    private static final int MAX_KEPT_WORDS = 3;

    /** In a larger group that reads alike each text keeps one word, since more would hardly tell it from the rest. */
    private static final int SMALL_GROUP = 64;

    private static final int LEAST_ID_DIGITS = 4;

    /** A statement on its way to a form of its own. It is parsed anew for each step, since there may be thousands. */
    private static final class Named {
        final String id;
        final String text;
        final List<Integer> keptWords = new ArrayList<>(0);
        String form;

        Named(long id, String text, int width) {
            this.id = HexFormat.of().toHexDigits(id);
            this.text = text;
            this.form = of(text, width);
        }

        Outline outline() {
            Outline outline = new Outline(text);
            keptWords.forEach(outline::keep);
            return outline;
        }
    }

    private ShortSql() {}

    /** The text itself if it fits, or else as much as fits of what matters most. */
    public static String of(String text, int width) {
        return text.length() <= width ? text : new Outline(text).fit(width);
    }

    /**
     * The short form of each statement, such that no two read alike. Those that would keep a word that sets them apart
     * or, failing that, end in the start of their id. Their order does not matter.
     */
    public static Map<Long, String> byId(Map<Long, String> texts, int width) {
        Map<Long, Named> all = new HashMap<>();
        texts.forEach((id, text) -> all.put(id, new Named(id, text, width)));
        for (int round = 0; round < MAX_KEPT_WORDS; round++) {
            for (List<Named> alike : readingAlike(all.values())) {
                if (round == 0 || alike.size() <= SMALL_GROUP) {
                    keepOneWordEach(alike, width);
                }
            }
        }
        for (int digits = LEAST_ID_DIGITS; digits <= 2 * Long.BYTES; digits *= 2) {
            for (List<Named> alike : readingAlike(all.values())) {
                for (Named one : alike) {
                    String tag = " #" + one.id.substring(0, digits);
                    one.form = tag.length() < width ? of(one.text, width - tag.length()) + tag : one.form;
                }
            }
        }
        Map<Long, String> forms = new HashMap<>();
        all.forEach((id, named) -> forms.put(id, named.form));
        return forms;
    }

    /** The same for texts whose ids are not at hand. A hash of each stands in. */
    public static Map<String, String> ofAll(Collection<String> texts, int width) {
        Map<Long, String> hashed = new HashMap<>();
        for (String text : texts) {
            hashed.put(text.chars().asLongStream().reduce(1, (hash, c) -> (hash + c) * 0x9E3779B97F4A7C15L), text);
        }
        Map<String, String> forms = new HashMap<>();
        byId(hashed, width).forEach((hash, form) -> forms.put(Objects.requireNonNull(hashed.get(hash)), form));
        return forms;
    }

    private static void keepOneWordEach(List<Named> alike, int width) {
        Map<String, Integer> counts = new HashMap<>();
        for (Named one : alike) {
            Outline.phrases(new Tokens(one.text)).forEach(phrase -> counts.merge(phrase, 1, Integer::sum));
        }
        for (Named one : alike) {
            Outline outline = one.outline();
            outline.keepRarest(counts, alike.size(), width).ifPresent(word -> {
                one.keptWords.add(word);
                one.form = outline.fit(width);
            });
        }
    }

    private static List<List<Named>> readingAlike(Collection<Named> all) {
        Map<String, List<Named>> groups = new HashMap<>();
        all.forEach(one ->
                groups.computeIfAbsent(one.form, form -> new ArrayList<>(1)).add(one));
        return groups.values().stream().filter(group -> group.size() > 1).toList();
    }
}
