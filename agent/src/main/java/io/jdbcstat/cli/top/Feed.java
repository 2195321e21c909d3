package io.jdbcstat.cli.top;

import io.jdbcstat.cli.server.ServerRemarks;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.show.text.JvmPart;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Workload;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Merger;
import io.jdbcstat.stats.analysis.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The readings so far, seen over the period that the user chose. */
public final class Feed {
    /** Without the tallest, which would join the row above. */
    private static final String BARS = "▁▂▃▄▅▆";

    private static final int TREND_STEPS = 6;

    /** The two spans that are no number of recent minutes. */
    private static final Duration LAST_INTERVAL = Duration.ZERO;

    private static final Duration SINCE_RESET = Duration.ofDays(Integer.MAX_VALUE);

    private final List<Duration> spans = new ArrayList<>(
            List.of(LAST_INTERVAL, Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(15), SINCE_RESET));

    /** Each statement's SQL time for each second, in the last few intervals; the oldest first. */
    private final List<Map<StatementKey, Double>> intervalLoads = new ArrayList<>();

    private List<Map<StatementKey, Double>> minuteLoads;

    /** The last two readings, and the sum of each one's JVMs. */
    private Sources.Reading earlier;

    private Sources.Reading latest;
    private Snapshot earlierSum;
    private Snapshot latestSum;
    private Duration span;
    private Workload workload;

    /** Sources that are not {@code live} give no more than their first snapshots. */
    public Feed(Sources.Reading first, boolean live, @Nullable Duration last) {
        spans.removeIf(choice -> !live && choice.isZero());
        span = last != null && !first.jvms().get(0).isOfPeriod() ? last : live ? LAST_INTERVAL : SINCE_RESET;
        earlier = first;
        latest = first;
        latestSum = sum(first.jvms());
        earlierSum = latestSum;
        minuteLoads = minuteLoads(latestSum);
        workload = workloadOf(span);
    }

    /** Takes the JVMs in the same order each time. */
    public void add(Sources.Reading reading) {
        earlier = latest;
        earlierSum = latestSum;
        latest = reading;
        latestSum = sum(reading.jvms());
        Map<StatementKey, Double> loads = new HashMap<>();
        intervalLoads.add(loads);
        if (intervalLoads.size() > TREND_STEPS) {
            intervalLoads.remove(0);
        }
        Workload interval = workloadOf(LAST_INTERVAL);
        interval.rows().forEach(row -> loads.put(row.key(), interval.period().perClockSecond(row.total())));
        minuteLoads = minuteLoads(latestSum);
        workload = span.isZero() ? interval : workloadOf(span);
    }

    /** The sum of all JVMs, with the activity of all. */
    Snapshot snapshot() {
        return latestSum;
    }

    List<Snapshot> jvms() {
        return latest.jvms();
    }

    List<String> serverProblems() {
        return latest.server().problems();
    }

    /** It lists idle statements and endpoints too, so that none vanishes from under the cursor. */
    Workload workload() {
        return workload;
    }

    void nextSpan() {
        span = spans.stream()
                .filter(choice -> choice.compareTo(span) > 0)
                .findFirst()
                .orElse(spans.get(0));
        workload = workloadOf(span);
    }

    /** What was chosen, and what the figures really cover. */
    String spanName() {
        String observed = Phrases.observed(workload.period());
        if (span.isZero()) {
            return intervalLoads.isEmpty() ? "all " + observed : "live " + observed;
        }
        return span.equals(SINCE_RESET)
                ? "all " + observed
                : "last " + Math.max(1, span.toMinutes()) + "m (" + observed + ")";
    }

    /** The statement's SQL time by interval, or else by minute, scaled from 0 to its own peak. */
    String trend(StatementKey key) {
        List<Double> loads = (span.isZero() ? intervalLoads : minuteLoads)
                .stream().map(step -> step.getOrDefault(key, 0.0)).toList();
        double peak = loads.stream().reduce(0.0, Math::max);
        StringBuilder bars = new StringBuilder(" ".repeat(TREND_STEPS - loads.size()));
        for (double load : loads) {
            bars.append(load == 0 ? ' ' : BARS.charAt((int) Math.round(load / peak * (BARS.length() - 1))));
        }
        return bars.toString();
    }

    private Workload workloadOf(Duration choice) {
        Period period = periodOf(choice, earlierSum, latestSum).withIdleRows();
        List<JvmPart> jvms = jvms().size() == 1
                ? JvmPart.ofMerged(period)
                : IntStream.range(0, jvms().size())
                        .mapToObj(
                                i -> JvmPart.of(periodOf(choice, earlier.jvms().get(i), jvms().get(i))))
                        .toList();
        boolean fromEarlier = choice.isZero() && !Workload.isWhole(period);
        ServerView server = fromEarlier ? latest.server().since(earlier.server()) : latest.server();
        return new Workload(period, jvms, new ServerRemarks(server));
    }

    private Period periodOf(Duration choice, Snapshot before, Snapshot after) {
        if (choice.equals(SINCE_RESET) || (choice.isZero() && intervalLoads.isEmpty())) {
            return Period.whole(after);
        }
        return choice.isZero() ? Period.between(before, after) : Period.last(after, choice);
    }

    private static Snapshot sum(List<Snapshot> jvms) {
        if (jvms.size() == 1) {
            return jvms.get(0);
        }
        Merger merger = new Merger(Integer.MAX_VALUE);
        jvms.forEach(merger::add);
        return merger.result()
                .withActivity(
                        jvms.stream().flatMap(jvm -> jvm.activity().stream()).toList());
    }

    private static List<Map<StatementKey, Double>> minuteLoads(Snapshot snapshot) {
        List<Window> windows = snapshot.windows();
        List<Map<StatementKey, Double>> minutes = new ArrayList<>();
        for (Window window : windows.subList(Math.max(0, windows.size() - TREND_STEPS), windows.size())) {
            Map<StatementKey, Double> loads = new HashMap<>();
            window.statements()
                    .forEach(row -> loads.put(row.key(), row.totalExecTime() / Math.max(1, window.observedMs())));
            minutes.add(loads);
        }
        return minutes;
    }
}
