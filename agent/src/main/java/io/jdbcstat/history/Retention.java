package io.jdbcstat.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Says which volumes go. Detail goes before time does, and only when its sum is there. */
final class Retention {
    private static final Map<Level, Duration> DETAIL_STAYS =
            Map.of(Level.MINUTE, Duration.ofHours(12), Level.TEN_MINUTES, Duration.ofDays(3));

    private Retention() {}

    /** @param sizes of all volumes, in bytes */
    static Set<Volume> outdated(Map<Volume, Long> sizes, Instant now, Duration keep, long maxBytes) {
        Instant oldest = now.minus(keep);
        Set<Volume> staying = new HashSet<>(sizes.keySet());
        staying.removeIf(
                volume -> (volume.level() == Level.MINUTE ? volume.span().to() : volume.start()).isBefore(oldest));

        // The details of one sum go together: a reader takes one of them as a sign that all are there.
        List<List<Volume>> firstToGo = new ArrayList<>();
        for (Level level : List.of(Level.MINUTE, Level.TEN_MINUTES)) {
            Instant oldestDetail = now.minus(Objects.requireNonNull(DETAIL_STAYS.get(level)));
            for (List<Volume> details : summed(staying, level)) {
                if (Objects.requireNonNull(details.get(0).sum()).span().to().isBefore(oldestDetail)) {
                    details.forEach(staying::remove);
                } else {
                    firstToGo.add(details);
                }
            }
        }
        staying.stream()
                .sorted(Comparator.comparing(Volume::start).thenComparing(Volume::level))
                .forEach(volume -> firstToGo.add(List.of(volume)));

        long bytes = staying.stream()
                .mapToLong(volume -> sizes.getOrDefault(volume, 0L))
                .sum();
        for (int next = 0; bytes > maxBytes && next < firstToGo.size(); next++) {
            for (Volume volume : firstToGo.get(next)) {
                bytes -= staying.remove(volume) ? sizes.getOrDefault(volume, 0L) : 0;
            }
        }
        Set<Volume> outdated = new HashSet<>(sizes.keySet());
        outdated.removeAll(staying);
        return outdated;
    }

    /** The volumes of a level whose sum is there, by that sum, oldest first. */
    private static Collection<List<Volume>> summed(Set<Volume> volumes, Level level) {
        Map<Volume, List<Volume>> bySum = new LinkedHashMap<>();
        volumes.stream()
                .filter(volume -> volume.level() == level && volumes.contains(volume.sum()))
                .sorted(Comparator.comparing(Volume::start))
                .forEach(volume -> bySum.computeIfAbsent(volume.sum(), sum -> new ArrayList<>())
                        .add(volume));
        return bySum.values();
    }
}
