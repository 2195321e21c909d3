package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells and lines of one group of connections. */
record GroupText(ConnectionGroup group) {
    private static final int NAMED = 5;

    /** The longest of these times, if any member has one. */
    @Nullable
    String longest(Function<Activity, @Nullable Double> time) {
        return Phrases.duration(group.longest(time));
    }

    @Nullable
    String who() {
        if (group.members().size() == 1) {
            return group.first().thread();
        }
        // One thread can hold many connections, which is what a leak looks like.
        return threads().size() == group.members().size() && !ConnectionGroup.isIdle(group.first())
                ? group.members().size() + " threads here"
                : group.members().size() + " connections";
    }

    @Nullable
    String query() {
        return isSeveralFree() ? null : group.first().query();
    }

    /** What the table has no room for, not yet indented. */
    List<String> details(ClassNames classes, int width) {
        List<@Nullable String> lines = new ArrayList<>();
        if (!group.first().isFree()) {
            group.sites()
                    .forEach(site -> lines.add(
                            FrameText.line(classes, ActivityText.siteLabel(group.first(), site), site, width)));
            String transaction = longest(Activity::transactionAge);
            lines.add(Stream.of(
                            few(group.each(Activity::endpoint)),
                            transaction == null ? "" : "transaction open for " + transaction,
                            pids(group))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", ")));
            lines.addAll(ActivityText.writes(classes, group.first(), width));
            lines.add(group.members().size() > 1 ? threadNames() : null);
        }
        lines.add(group.remark());
        lines.addAll(FrameText.stack(classes, group.first().stack(), "", width));
        return lines.stream().filter(line -> line != null && !line.isEmpty()).toList();
    }

    private boolean isSeveralFree() {
        return group.members().size() > 1 && group.first().isFree();
    }

    /** The ids by which the server can be told to end them; empty if the driver has none. */
    static String pids(ConnectionGroup group) {
        List<Long> pids = group.each(Activity::serverPid);
        return pids.isEmpty() ? "" : (pids.size() == 1 ? "server pid " : "server pids ") + few(pids);
    }

    private List<String> threads() {
        return group.each(Activity::thread);
    }

    private String threadNames() {
        List<String> threads = threads();
        return threads.isEmpty() ? "" : (threads.size() == 1 ? "thread " : "threads ") + few(threads);
    }

    private static String few(List<?> all) {
        return all.stream().limit(NAMED).map(Object::toString).collect(Collectors.joining(", "))
                + (all.size() > NAMED ? " and " + (all.size() - NAMED) + " more" : "");
    }
}
