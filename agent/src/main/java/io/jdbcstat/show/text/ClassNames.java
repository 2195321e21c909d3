package io.jdbcstat.show.text;

import static java.util.stream.Collectors.groupingBy;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The classes of one snapshot without their packages, or with as much of them as tells two namesakes apart. */
public final class ClassNames {
    /** For a text that stands alone. */
    static final ClassNames SIMPLE = new ClassNames(List.of());

    /** A class in an endpoint's name. A route has a slash before it, and stays as it is. */
    private static final Pattern IN_ENDPOINT =
            Pattern.compile("(?<![^ ])(?:[a-z][a-z0-9_]*+\\.)*+\\p{Lu}[\\p{L}\\p{N}_$]*+");

    private final Map<String, String> namesakes = new TreeMap<>();

    ClassNames(Collection<String> classes) {
        classes.stream().distinct().collect(groupingBy(ClassNames::simple)).values().stream()
                .filter(alike -> alike.size() > 1)
                .forEach(this::tellApart);
    }

    public static ClassNames of(Snapshot... snapshots) {
        Set<String> classes = new HashSet<>();
        for (Snapshot snapshot : snapshots) {
            frames(snapshot).forEach(frame -> classes.add(FrameText.classOf(frame)));
            for (EndpointStats endpoint : snapshot.endpoints()) {
                for (Matcher found = IN_ENDPOINT.matcher(endpoint.name()); found.find(); ) {
                    classes.add(found.group());
                }
            }
        }
        return new ClassNames(classes);
    }

    /** The short name of each class that needs more than its simple one. */
    public Map<String, String> namesakes() {
        return Collections.unmodifiableMap(namesakes);
    }

    String shorten(String className) {
        return namesakes.getOrDefault(className, simple(className));
    }

    String endpoint(String name) {
        return IN_ENDPOINT.matcher(name).replaceAll(found -> Matcher.quoteReplacement(shorten(found.group())));
    }

    private void tellApart(List<String> alike) {
        Map<String, Integer> uses = new HashMap<>();
        alike.forEach(name -> endings(name).forEach(ending -> uses.merge(ending, 1, Integer::sum)));
        for (String name : alike) {
            namesakes.put(
                    name,
                    endings(name).stream()
                            .filter(ending -> uses.getOrDefault(ending, 0) == 1)
                            .findFirst()
                            .orElse(name));
        }
    }

    private static String simple(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    /** The shortest first, and the whole name last. */
    private static List<String> endings(String name) {
        List<String> endings = new ArrayList<>();
        for (int dot = name.length(); dot >= 0; ) {
            dot = name.lastIndexOf('.', dot - 1);
            endings.add(name.substring(dot + 1));
        }
        return endings;
    }

    private static Set<String> frames(Snapshot snapshot) {
        Set<String> frames = new HashSet<>();
        for (StatementStats row : snapshot.statements()) {
            row.callSites().forEach(site -> add(site.frame(), site.stacks(), frames));
            row.slowExamples().forEach(example -> frames.addAll(example.stack()));
        }
        snapshot.endpoints()
                .forEach(endpoint -> endpoint.byStatement().forEach(part -> frames.addAll(part.callSites())));
        snapshot.pools().forEach(pool -> pool.borrowSites().forEach(site -> add(site.frame(), site.stacks(), frames)));
        snapshot.findings().forEach(finding -> frames.addAll(finding.stack()));
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        for (List<Activity> entries :
                List.of(snapshot.activity(), timeout == null ? List.<Activity>of() : timeout.activity())) {
            entries.forEach(entry -> frames.addAll(entry.stack()));
        }
        return frames;
    }

    private static void add(String site, List<CallPath> paths, Set<String> frames) {
        frames.add(site);
        paths.forEach(path -> frames.addAll(path.frames()));
    }
}
