package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells and lines of one group of connections. */
record GroupText(ConnectionGroup group) {
    private static final int THREADS_NAMED = 5;

    /** The longest of these times, if any member has one. */
    @Nullable
    String longest(Function<Activity, @Nullable Double> time) {
        return group.members().stream()
                .map(time)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .map(Units::duration)
                .orElse(null);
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
    List<String> details(int width) {
        List<@Nullable String> lines = new ArrayList<>();
        if (!ConnectionGroup.isFree(group.first())) {
            group.sites().forEach(site -> lines.add(FrameText.line(site.words() + " ", site.frame(), width)));
            String transaction = longest(Activity::transactionAge);
            lines.add(Stream.of(
                            group.first().endpoint(),
                            transaction == null ? null : "transaction open for " + transaction)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", ")));
            lines.add(group.members().size() > 1 ? threadNames() : null);
        }
        lines.add(group.remark());
        lines.addAll(FrameText.stack(group.first().stack(), "", width));
        return lines.stream().filter(line -> line != null && !line.isEmpty()).toList();
    }

    private boolean isSeveralFree() {
        return group.members().size() > 1 && ConnectionGroup.isFree(group.first());
    }

    private List<String> threads() {
        return group.members().stream()
                .map(Activity::thread)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private String threadNames() {
        List<String> threads = threads();
        int more = threads.size() - THREADS_NAMED;
        return threads.isEmpty()
                ? ""
                : (threads.size() == 1 ? "thread " : "threads ")
                        + threads.stream().limit(THREADS_NAMED).collect(Collectors.joining(", "))
                        + (more > 0 ? " and " + more + " more" : "");
    }
}
