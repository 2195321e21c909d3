package io.jdbcstat.publish.prometheus;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statements or endpoints that have series of their own, and the one series of all the rest.
 *
 * <p>Every gain goes to exactly one series and is never moved, so rates add up to the truth. Free places go to whoever
 * comes first. After that a candidate takes the place of the lightest member when its recent SQL time is twice as large.
 * It then starts at zero, because Prometheus makes no rate of a series' first value.
 *
 * @param <K> what tells series apart
 */
final class TopSeries<K> {
    private static final double HALF_LIFE_MS = 5 * 60_000;
    private static final double LEAD_NEEDED = 2;

    /** @param description a statement's text, or an endpoint's kind */
    record Member(String description, SeriesTotals figures) {}

    private final int places;
    private final Map<K, Member> members = new HashMap<>();

    /** Members with gains that no scrape has seen, which would be lost if they left now. */
    private final Set<K> unexported = new HashSet<>();

    private Map<K, Double> recentSeconds = new HashMap<>();
    private @Nullable Instant lastLook;
    private SeriesTotals other = SeriesTotals.ZERO;
    private long replaced;

    TopSeries(int places) {
        this.places = places;
    }

    /**
     * @param candidates the description of each key that may have a series
     * @param scraped whether the result is about to be exported
     */
    void add(Instant now, Map<K, SeriesTotals> gains, Map<K, String> candidates, boolean scraped) {
        Map<K, Member> entrants = new HashMap<>();
        candidates.forEach((key, description) -> {
            if (gains.getOrDefault(key, SeriesTotals.ZERO).isActive() && !members.containsKey(key)) {
                entrants.put(key, new Member(description, SeriesTotals.ZERO));
            }
        });
        Set<K> seenBefore = recentSeconds.keySet();
        age(now, gains);

        Map<K, Member> challengers = new HashMap<>();
        Deque<K> lightestFirst = new ArrayDeque<>(members.keySet().stream()
                .filter(key -> scraped && !unexported.contains(key))
                .sorted(byRecentTime())
                .toList());
        entrants.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(byRecentTime().reversed()))
                .forEachOrdered(entrant -> {
                    K key = entrant.getKey();
                    if (members.size() + challengers.size() < places) {
                        members.put(key, entrant.getValue());
                    } else if (seenBefore.contains(key) // A text that runs only once would just churn the series.
                            && !lightestFirst.isEmpty()
                            && recent(key) > LEAD_NEEDED * recent(lightestFirst.getFirst())) {
                        members.remove(lightestFirst.removeFirst());
                        challengers.put(key, entrant.getValue());
                    }
                });
        gains.forEach(this::credit);
        members.putAll(challengers);
        replaced += challengers.size();
        if (scraped) {
            unexported.clear();
        }
    }

    private void credit(K key, SeriesTotals gain) {
        Member member = members.get(key);
        if (member == null) {
            other = other.plus(gain);
        } else {
            members.put(key, new Member(member.description(), member.figures().plus(gain)));
            if (gain.isActive()) {
                unexported.add(key);
            }
        }
    }

    /** Keeps a score for the members and for what is in the table, so the table's bound is ours too. */
    private void age(Instant now, Map<K, SeriesTotals> gains) {
        long elapsedMs = lastLook == null ? 0 : Duration.between(lastLook, now).toMillis();
        double kept = Math.pow(0.5, (double) Math.max(0, elapsedMs) / HALF_LIFE_MS);
        Map<K, Double> aged = new HashMap<>();
        members.keySet().forEach(key -> aged.put(key, recent(key) * kept));
        gains.forEach((key, gain) -> aged.put(key, recent(key) * kept + gain.sqlSeconds()));
        recentSeconds = aged;
        lastLook = now;
    }

    private double recent(K key) {
        return recentSeconds.getOrDefault(key, 0.0);
    }

    private Comparator<K> byRecentTime() {
        return Comparator.comparingDouble(this::recent).thenComparingInt(Object::hashCode);
    }

    Map<K, Member> members() {
        return members;
    }

    SeriesTotals other() {
        return other;
    }

    long replaced() {
        return replaced;
    }
}
