package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The windows of a period, while it is being summed. The more there are, the fewer rows each names. */
public final class Steps {
    public static final Duration MINUTE = Duration.ofMinutes(1);
    public static final Duration HOUR = Duration.ofHours(1);

    private static final int MOST_STEPS = 2200;

    /** So few minutes keep every row, as a snapshot's do. */
    private static final Duration IN_FULL = Duration.ofMinutes(16);

    private static final int STATEMENTS_NAMED = 20;
    private static final int ENDPOINTS_NAMED = 10;

    /** A step that more will be added to names this many times as many meanwhile. */
    private static final int WHILE_OPEN = 3;

    private final Duration step;
    private final NavigableMap<Instant, Window> windows = new TreeMap<>();
    private boolean inFull;

    Steps(Span asked, Duration step) {
        this.step = step;
        inFull = asked.length().compareTo(IN_FULL) <= 0;
    }

    /** The length of a step in such a period. */
    public static Duration lengthFor(Span period) {
        Duration length = period.length();
        return length.toMinutes() <= MOST_STEPS ? MINUTE : length.toHours() <= MOST_STEPS ? HOUR : Duration.ofDays(1);
    }

    void neverInFull() {
        inFull = false;
    }

    /** Whether windows of that length will do, which may be {@code light}. */
    boolean canUse(Duration length, boolean light) {
        return length.compareTo(step) <= 0 && !(light && inFull);
    }

    /** @param jvm whose part it is; null while one JVM is summed */
    void add(Snapshot part, @Nullable String jvm) {
        Span span = part.info().span();
        if (jvm == null && Span.stepAround(span.from(), step).contains(span)) {
            // Its own sums name more rows than its windows do.
            Window whole = asWindow(part);
            add(
                    whole,
                    peakOf(part.windows().isEmpty() ? List.of(whole) : part.windows()),
                    null,
                    span.length().compareTo(step) < 0);
        } else {
            for (Window window : part.windows().isEmpty() ? List.of(asWindow(part)) : part.windows()) {
                add(window, peakOf(List.of(window)), jvm, window.lengthMs() < step.toMillis());
            }
        }
    }

    private void add(Window window, double peak, @Nullable String jvm, boolean open) {
        Instant start = Span.stepAround(window.start(), step).from();
        Window placed = new Window(
                start,
                step.toMillis(),
                window.observedMs(),
                window.statements(),
                window.endpoints(),
                step.equals(MINUTE) ? 0 : peak,
                jvm == null ? window.timeByJvm() : Map.of(jvm, window.timeSpent()));
        Window earlier = windows.get(start);
        windows.put(
                start,
                lightened(
                        earlier == null ? placed : Window.sum(List.of(earlier, placed)),
                        open || earlier != null ? WHILE_OPEN : 1));
    }

    List<Window> result(Predicate<StatementKey> statement, Predicate<String> endpoint) {
        return windows.values().stream()
                .map(window -> lightened(window, 1).naming(statement, endpoint))
                .toList();
    }

    private static double peakOf(List<Window> windows) {
        return windows.stream()
                .mapToDouble(window -> Math.max(window.peakLoad(), window.timeSpent() / (double) window.lengthMs()))
                .max()
                .orElse(0);
    }

    private static Window asWindow(Snapshot part) {
        return new Window(
                part.info().statsReset(),
                part.info().observedMs(),
                part.statements().stream()
                        .map(row -> new WindowRow(row.key(), row.totals(), known(row.execHistogram())))
                        .toList(),
                part.endpoints().stream()
                        .map(one -> new WindowEndpoint(
                                one.name(),
                                one.totals(),
                                known(one.requestTime().histogram())))
                        .toList());
    }

    private static @Nullable Histogram known(Histogram histogram) {
        return histogram.size() == 0 ? null : histogram;
    }

    private Window lightened(Window window, int times) {
        if (inFull) {
            return window;
        }
        return new Window(
                window.start(),
                window.lengthMs(),
                window.observedMs(),
                heaviest(
                        window.statements().stream().filter(row -> row.key().toplevel()),
                        WindowRow::totals,
                        row -> row.key().equals(StatementKey.OTHER),
                        (row, totals) -> new WindowRow(row == null ? StatementKey.OTHER : row.key(), totals, null),
                        times * STATEMENTS_NAMED),
                heaviest(
                        window.endpoints().stream(),
                        WindowEndpoint::totals,
                        gain -> gain.name().equals(EndpointStats.OTHER),
                        (gain, totals) ->
                                new WindowEndpoint(gain == null ? EndpointStats.OTHER : gain.name(), totals, null),
                        times * ENDPOINTS_NAMED),
                window.peakLoad(),
                window.timeByJvm());
    }

    /** @param bare makes a row without a histogram: one named as the given one, or {@code <other>} for null */
    private static <R> List<R> heaviest(
            Stream<R> rows,
            Function<R, Totals> totals,
            Predicate<R> isOther,
            BiFunction<@Nullable R, Totals, R> bare,
            int most) {
        List<Map.Entry<R, Double>> weighed = rows.map(row -> Map.entry(row, Work.allSpentIn(totals.apply(row))))
                .toList();
        List<R> kept = new ArrayList<>();
        Totals rest = Totals.NONE;
        for (Map.Entry<R, Double> entry : Heaviest.of(weighed, Map.Entry::getValue, weighed.size())) {
            R row = entry.getKey();
            if (kept.size() < most && !isOther.test(row)) {
                kept.add(bare.apply(row, totals.apply(row)));
            } else {
                rest = rest.plus(totals.apply(row));
            }
        }
        if (kept.size() < weighed.size()) {
            kept.add(bare.apply(null, rest));
        }
        return kept;
    }
}
