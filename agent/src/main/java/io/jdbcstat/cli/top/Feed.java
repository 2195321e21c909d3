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
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The readings so far, seen over the period that the user chose. */
public final class Feed {
    /** A reading, with what is worked out once from all its JVMs. */
    private record Summed(Sources.Reading reading, Snapshot sum, List<Map<StatementKey, Double>> minuteLoads) {
        static Summed of(Sources.Reading reading) {
            Snapshot sum = sumOf(reading.jvms());
            return new Summed(reading, sum, minuteLoadsOf(sum));
        }
    }

    /** Without the tallest, which would join the row above. */
    private static final String BARS = "▁▂▃▄▅▆";

    private static final int TREND_STEPS = 6;

    /** The two spans that are no number of recent minutes. */
    private static final Duration LAST_INTERVAL = Duration.ZERO;

    private static final Duration SINCE_RESET = Duration.ofDays(Integer.MAX_VALUE);

    private final List<Duration> spans = new ArrayList<>(
            List.of(LAST_INTERVAL, Duration.ofMinutes(1), Duration.ofMinutes(5), Window.RECENT, SINCE_RESET));

    /** Each statement's SQL time for each second, in the last few intervals; the oldest first. */
    private final List<Map<StatementKey, Double>> intervalLoads = new ArrayList<>();

    /** Null until the second reading. */
    private @Nullable Summed earlier;

    private Summed latest;
    private Duration span;
    private Workload workload;

    /** Sources that are not {@code live} give no more than their first snapshots. */
    public Feed(Sources.Reading first, boolean live, @Nullable Duration last) {
        spans.removeIf(choice -> !live && choice.isZero());
        span = last != null && !first.jvms().get(0).isOfPeriod() ? last : live ? LAST_INTERVAL : SINCE_RESET;
        latest = Summed.of(first);
        workload = workloadOf(span);
    }

    /** Takes the JVMs in the same order each time. */
    public void add(Sources.Reading reading) {
        earlier = latest;
        latest = Summed.of(reading);
        Workload interval = workloadOf(LAST_INTERVAL);
        Map<StatementKey, Double> loads = new HashMap<>();
        interval.rows().forEach(row -> loads.put(row.key(), interval.period().perClockSecond(row.total())));
        intervalLoads.add(loads);
        if (intervalLoads.size() > TREND_STEPS) {
            intervalLoads.remove(0);
        }
        workload = span.isZero() ? interval : workloadOf(span);
    }

    /** The sum of all JVMs, with the activity of all. */
    Snapshot snapshot() {
        return latest.sum;
    }

    List<Snapshot> jvms() {
        return latest.reading.jvms();
    }

    List<String> serverProblems() {
        return latest.reading.server().problems();
    }

    /** It has the idle statements and endpoints too, for the filter and the cursor. */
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
            return (earlier == null ? "all " : "live ") + observed;
        }
        return span.equals(SINCE_RESET)
                ? "all " + observed
                : "last " + Math.max(1, span.toMinutes()) + "m (" + observed + ")";
    }

    /** The statement's SQL time by interval, or else by minute, scaled from 0 to its own peak. */
    String trend(StatementKey key) {
        List<Double> loads = (span.isZero() ? intervalLoads : latest.minuteLoads)
                .stream().map(step -> step.getOrDefault(key, 0.0)).toList();
        double peak = loads.stream().reduce(0.0, Math::max);
        StringBuilder bars = new StringBuilder(" ".repeat(TREND_STEPS - loads.size()));
        for (double load : loads) {
            bars.append(load == 0 ? ' ' : BARS.charAt((int) Math.round(load / peak * (BARS.length() - 1))));
        }
        return bars.toString();
    }

    private Workload workloadOf(Duration choice) {
        Period period = periodOf(choice, Summed::sum).withIdleRows();
        List<JvmPart> jvms = jvms().size() == 1
                ? JvmPart.ofMerged(period)
                : IntStream.range(0, jvms().size())
                        .mapToObj(i -> JvmPart.of(
                                periodOf(choice, one -> one.reading.jvms().get(i))))
                        .toList();
        ServerView server = latest.reading.server();
        if (earlier != null && choice.isZero() && !Workload.isWhole(period)) {
            server = server.since(earlier.reading.server());
        }
        return new Workload(period, jvms, new ServerRemarks(server));
    }

    private Period periodOf(Duration choice, Function<Summed, Snapshot> part) {
        Snapshot now = part.apply(latest);
        if (choice.isZero()) {
            return earlier == null ? Period.whole(now) : Period.between(part.apply(earlier), now);
        }
        return choice.equals(SINCE_RESET) ? Period.whole(now) : Period.last(now, choice);
    }

    private static Snapshot sumOf(List<Snapshot> jvms) {
        if (jvms.size() == 1) {
            return jvms.get(0);
        }
        Merger merger = new Merger(Integer.MAX_VALUE);
        jvms.forEach(merger::add);
        return merger.result()
                .withActivity(
                        jvms.stream().flatMap(jvm -> jvm.activity().stream()).toList());
    }

    private static List<Map<StatementKey, Double>> minuteLoadsOf(Snapshot snapshot) {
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
