package io.jdbcstat.show.text;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** What the tables of a statement's minutes and of an endpoint's have in common. A long period shows its busiest. */
final class StepTable {
    private static final int MOST_ROWS = 16;

    private StepTable() {}

    static String title(Snapshot snapshot, int rows) {
        if (!snapshot.isOfPeriod() && rows <= MOST_ROWS) {
            return "Recent minutes";
        }
        long lengthMs =
                snapshot.windows().isEmpty() ? 0 : snapshot.windows().get(0).lengthMs();
        String steps = lengthMs <= Window.MINUTE_MS ? "minutes" : lengthMs == Steps.HOUR.toMillis() ? "hours" : "days";
        boolean folded = snapshot.windows().stream().anyMatch(Window::folded);
        return (rows > MOST_ROWS ? "Its busiest " : "Its ")
                + steps
                + (folded ? ", of those in which it was among the costliest" : "");
    }

    /** In the order given. */
    static <T> List<T> rows(List<T> all, ToDoubleFunction<T> time) {
        Set<T> busiest = all.stream()
                .sorted(Comparator.comparingDouble(time).reversed())
                .limit(MOST_ROWS)
                .collect(Collectors.toSet());
        return all.stream().filter(busiest::contains).toList();
    }

    /** With its date, if the snapshot's windows span a day or more. */
    static String start(Snapshot snapshot, Instant start) {
        List<Window> windows = snapshot.windows();
        boolean days = Duration.between(
                                windows.get(0).start(),
                                windows.get(windows.size() - 1).start())
                        .toDays()
                > 0;
        return days ? Phrases.moment(start) : Phrases.clock(start);
    }
}
