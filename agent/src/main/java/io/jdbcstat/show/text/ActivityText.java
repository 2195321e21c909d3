package io.jdbcstat.show.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Who holds the connections, and who waits for one. */
public final class ActivityText {
    private static final String INDENT = "    ";
    private static final String QUERY = "query";
    private static final int LEAST_QUERY_WIDTH = 20;
    private static final int LONG_NAME = 50;

    private ActivityText() {}

    /** Such as "2 executing, 1 idle", of one JVM or more. */
    public static String summary(List<Snapshot> jvms) {
        List<String> unseen = jvms.stream()
                .map(ActivityText::whyUnseen)
                .filter(Objects::nonNull)
                .toList();
        if (unseen.size() == jvms.size()) {
            return unseen.get(0);
        }
        List<Activity> all =
                jvms.stream().flatMap(jvm -> jvm.activity().stream()).toList();
        Map<String, Long> byState = ConnectionGroup.ordered(all).stream()
                .collect(groupingBy(ConnectionGroup::stateOf, LinkedHashMap::new, counting()));
        String counts = byState.entrySet().stream()
                .map(state -> state.getValue() + " " + state.getKey())
                .collect(joining(", "));
        return (counts.isEmpty() ? "no open connection" : counts)
                + (unseen.isEmpty() ? "" : " (" + Phrases.plural(unseen.size(), "JVM") + " not seen)");
    }

    private static @Nullable String whyUnseen(Snapshot jvm) {
        if (jvm.isOfPeriod() && jvm.activity().isEmpty()) {
            return "history keeps no activity";
        }
        if (!jvm.sources().isEmpty()) {
            return "a merged snapshot has no activity";
        }
        String off = jvm.info().whyOff();
        return off == null ? null : "no activity is seen while " + off;
    }

    public static Page connections(Page page, List<Activity> entries) {
        return connections(page, entries, entry -> null);
    }

    /** The same, with a line more about each entry for which {@code remarks} has one. */
    public static Page connections(Page page, List<Activity> entries, Function<Activity, @Nullable String> remarks) {
        if (entries.isEmpty()) {
            return page;
        }
        List<GroupText> groups = ConnectionGroup.of(entries, Frames::isLibrary, remarks).stream()
                .map(GroupText::new)
                .toList();
        int used = table(groups, query -> "", TextTable.ANY_WIDTH).get(0).indexOf(QUERY);
        Map<String, String> shortened = ShortSql.ofAll(
                groups.stream().map(GroupText::query).filter(Objects::nonNull).toList(),
                Math.max(LEAST_QUERY_WIDTH, page.width() - used));
        List<String> table = table(groups, query -> shortened.getOrDefault(query, query), page.width());
        boolean severalPools = differ(entries, Activity::pool);
        boolean severalDatabases = differ(entries, Activity::db);
        ClassNames classes = ClassNames.among(entries);
        page.say(table.get(0));
        for (int i = 0; i < groups.size(); i++) {
            Activity first = groups.get(i).group().first();
            page.say(table.get(i + 1));
            if ((severalPools || first.isFree()) && first.pool() != null) {
                page.say(INDENT + "pool " + first.pool());
            } else if (severalDatabases && first.db() != null) {
                page.say(INDENT + first.db());
            }
            groups.get(i).details(classes, page.width() - INDENT.length()).forEach(line -> page.say(INDENT + line));
        }
        return page;
    }

    /** The line that borrowed a connection is not where its thread is now, so it says what it is. */
    public static String siteLabel(@Nullable Activity entry, String site) {
        return entry != null && entry.heldFor() != null && !entry.isRunning() && site.equals(entry.borrowSite())
                ? "borrowed at "
                : "at ";
    }

    /** Without its packages if it is long, so that it is not broken across lines. */
    public static @Nullable String endpoint(Activity entry) {
        String name = entry.endpoint();
        return name == null || name.length() <= LONG_NAME ? name : ClassNames.SIMPLE.endpoint(name);
    }

    /** A line for each write of its open transaction. */
    public static List<String> writes(Activity entry, int width) {
        return writes(ClassNames.among(List.of(entry)), entry, width);
    }

    static List<String> writes(ClassNames classes, Activity entry, int width) {
        return IncidentStory.writesOf(entry, List.of()).stream()
                .map(write -> IncidentText.line(classes, "", write, width))
                .toList();
    }

    private static List<String> table(List<GroupText> groups, UnaryOperator<String> shorten, int width) {
        return new TextTable<GroupText>()
                .left("state", text -> text.group().state())
                .right("age", group -> group.longest(Activity::age))
                .right("held", group -> group.longest(Activity::heldFor))
                .left("thread", GroupText::who)
                .left(
                        QUERY,
                        group -> Optional.ofNullable(group.query()).map(shorten).orElse(null))
                .lines(groups, width);
    }

    private static boolean differ(List<Activity> entries, Function<Activity, @Nullable String> field) {
        return entries.stream().map(field).filter(Objects::nonNull).distinct().count() > 1;
    }
}
