package io.jdbcstat.publish.file;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.jdbcstat.stats.Info;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the files in a {@code snapshot_dir}, and which of them may go. Several hosts may share the folder. */
public final class SnapshotNames {
    static final Pattern OF_ANY_HOST = pattern(".+");

    /** Another host's JVM cannot be asked. It has ended when it misses two writes and this much more. */
    private static final Duration SILENCE = Duration.ofHours(1);

    /** Longer than any interval, and long enough for a daily job to collect the totals of ended JVMs. */
    private static final Duration LAST_FILE_STAYS = Duration.ofDays(2);

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private record Entry(String name, Instant time, String host, long pid) {}

    private SnapshotNames() {}

    public static boolean isOne(String name) {
        return OF_ANY_HOST.matcher(name).matches();
    }

    static String of(Info info) {
        return "jdbcstat-" + TIME.format(info.takenAt()) + "-" + host(info) + "-" + info.pid() + ".json";
    }

    static Pattern ofSameHost(Info info) {
        return pattern(Pattern.quote(host(info)));
    }

    /** Those of the names that may go, now that {@code written} is in the folder. */
    static List<String> outdated(List<String> names, Info written, int keep) {
        List<Entry> own = new ArrayList<>();
        List<Entry> lastOfEnded = new ArrayList<>();
        List<Entry> outdated = new ArrayList<>();
        // The file just written stays even if the clock went back.
        var byJvm = names.stream()
                .filter(name -> !name.equals(of(written)))
                .flatMap(SnapshotNames::parse)
                .sorted(comparing(Entry::time).reversed())
                .collect(groupingBy(entry -> entry.pid() + "@" + entry.host()));
        for (List<Entry> files : byJvm.values()) {
            Entry last = files.get(0);
            if (last.host().equals(host(written))
                    && (last.pid() == written.pid()
                            || ProcessHandle.of(last.pid()).isEmpty())) {
                own.addAll(files);
            } else if (hasEnded(files, written.takenAt())) {
                lastOfEnded.add(last);
                outdated.addAll(files.subList(1, files.size()));
            }
        }
        pastTheNewest(keep - 1, own).forEach(outdated::add);
        pastTheNewest(keep, lastOfEnded)
                .filter(last -> last.time().plus(LAST_FILE_STAYS).isBefore(written.takenAt()))
                .forEach(outdated::add);
        return outdated.stream().map(Entry::name).toList();
    }

    private static boolean hasEnded(List<Entry> newestFirst, Instant now) {
        Instant last = newestFirst.get(0).time();
        Duration interval =
                newestFirst.size() > 1 ? Duration.between(newestFirst.get(1).time(), last) : Duration.ZERO;
        return last.plus(interval.multipliedBy(2)).plus(SILENCE).isBefore(now);
    }

    private static Stream<Entry> pastTheNewest(int count, List<Entry> files) {
        return files.stream().sorted(comparing(Entry::name).reversed()).skip(count);
    }

    private static Stream<Entry> parse(String name) {
        Matcher match = OF_ANY_HOST.matcher(name);
        try {
            return match.matches()
                    ? Stream.of(new Entry(
                            name,
                            Instant.from(TIME.parse(match.group(1))),
                            match.group(2),
                            Long.parseLong(match.group(3))))
                    : Stream.empty();
        } catch (DateTimeParseException notOurs) {
            return Stream.empty();
        }
    }

    private static String host(Info info) {
        return info.host().replaceAll("[^A-Za-z0-9.-]", "_");
    }

    private static Pattern pattern(String host) {
        return Pattern.compile("jdbcstat-([0-9]{8}T[0-9.]{10}Z)-(" + host + ")-([0-9]{1,18})\\.json");
    }
}
