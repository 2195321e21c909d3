package io.jdbcstat.show.text;

import static java.util.stream.Collectors.groupingBy;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The classes of one snapshot without their packages, or with as much of them as tells two namesakes apart. */
public final class ClassNames {
    /** With no namesakes. */
    static final ClassNames SIMPLE = new ClassNames(List.of());

    /** A class in an endpoint's name. A route has a slash before it, and stays as it is. */
    private static final Pattern IN_ENDPOINT =
            Pattern.compile("(?<![^ ])(?:[a-z][a-z0-9_]*+\\.)*+\\p{Lu}[\\p{L}\\p{N}_$]*+");

    private final Map<String, String> namesakes = new TreeMap<>();

    private ClassNames(Collection<String> classes) {
        classes.stream().distinct().collect(groupingBy(ClassNames::simple)).values().stream()
                .filter(alike -> alike.size() > 1)
                .forEach(this::tellApart);
    }

    public static ClassNames of(Snapshot... snapshots) {
        Mentions mentions = new Mentions();
        Stream.of(snapshots).forEach(mentions::add);
        return new ClassNames(mentions.classes());
    }

    /** For a view that shows nothing but these. */
    static ClassNames among(List<Activity> entries) {
        Mentions mentions = new Mentions();
        entries.forEach(mentions::add);
        return new ClassNames(mentions.classes());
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

    /** The frames and the endpoints that a view may name. */
    private static final class Mentions {
        private final Set<String> frames = new HashSet<>();
        private final Set<String> endpoints = new HashSet<>();

        void add(Snapshot snapshot) {
            for (StatementStats row : snapshot.statements()) {
                row.callSites().forEach(site -> add(site.frame(), site.stacks()));
                row.slowExamples().forEach(example -> frames.addAll(example.stack()));
            }
            for (EndpointStats endpoint : snapshot.endpoints()) {
                endpoints.add(endpoint.name());
                endpoint.byStatement().forEach(part -> frames.addAll(part.callSites()));
            }
            snapshot.pools().forEach(pool -> pool.borrowSites().forEach(site -> add(site.frame(), site.stacks())));
            snapshot.findings().forEach(finding -> frames.addAll(finding.stack()));
            snapshot.activity().forEach(this::add);
            snapshot.incidents().forEach(incident -> incident.entries().forEach(this::add));
            BorrowTimeout timeout = snapshot.lastBorrowTimeout();
            if (timeout != null) {
                timeout.activity().forEach(this::add);
            }
        }

        void add(Activity entry) {
            frames.addAll(entry.stack());
            Stream.concat(
                            Stream.of(entry.borrowSite(), entry.lastUsedSite()),
                            entry.writes().stream().map(Write::callSite))
                    .filter(Objects::nonNull)
                    .forEach(frames::add);
            if (entry.endpoint() != null) {
                endpoints.add(entry.endpoint());
            }
        }

        private void add(String site, List<CallPath> paths) {
            frames.add(site);
            paths.forEach(path -> frames.addAll(path.frames()));
        }

        Set<String> classes() {
            Set<String> classes = new HashSet<>();
            frames.forEach(frame -> classes.add(FrameText.classOf(frame)));
            for (String endpoint : endpoints) {
                for (Matcher found = IN_ENDPOINT.matcher(endpoint); found.find(); ) {
                    classes.add(found.group());
                }
            }
            return classes;
        }
    }
}
