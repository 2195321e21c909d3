package io.jdbcstat.cli.top;

import io.jdbcstat.analysis.Period;
import io.jdbcstat.format.Units;
import io.jdbcstat.snapshot.Snapshot;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private Period lastInterval;
    private Duration span;
    private Period period;

    /** A source that is not {@code live} gives no more than its first snapshot. */
    public Feed(Snapshot first, boolean live, @Nullable Duration last) {
        spans.removeIf(choice -> !live && choice.isZero());
        span = last != null ? last : live ? LAST_INTERVAL : SINCE_RESET;
        lastInterval = Period.whole(first);
        minuteLoads = minuteLoads(first);
        period = periodOf(span, lastInterval);
    }

    public void add(Snapshot snapshot) {
        lastInterval = Period.between(snapshot(), snapshot);
        Map<StatementKey, Double> loads = new HashMap<>();
        lastInterval.rows().forEach(row -> loads.put(row.key(), lastInterval.perSecond(row.total())));
        intervalLoads.add(loads);
        if (intervalLoads.size() > TREND_STEPS) {
            intervalLoads.remove(0);
        }
        minuteLoads = minuteLoads(snapshot);
        period = periodOf(span, lastInterval);
    }

    Snapshot snapshot() {
        return lastInterval.snapshot();
    }

    /** It lists idle statements too, so that none vanishes from under the cursor. */
    Period period() {
        return period;
    }

    void nextSpan() {
        span = spans.stream()
                .filter(choice -> choice.compareTo(span) > 0)
                .findFirst()
                .orElse(spans.get(0));
        period = periodOf(span, lastInterval);
    }

    /** What was chosen, and what the figures really cover. */
    String spanName() {
        String observed = Units.duration((double) period.observedMs());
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

    private static Period periodOf(Duration span, Period lastInterval) {
        Snapshot snapshot = lastInterval.snapshot();
        Period period = span.isZero()
                ? lastInterval
                : span.equals(SINCE_RESET) ? Period.whole(snapshot) : Period.last(snapshot, span);
        return period.withIdleRows();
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
