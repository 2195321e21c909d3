package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The statements and endpoints that ran in a stretch of time, and what each gained in it.
 *
 * @param snapshot the one that the figures end in
 * @param observedMs the time watched, which rates are divided by. Of many JVMs, it is the sum of theirs
 * @param clockMs the same on the wall clock: time that many JVMs were watched together counts once
 */
public record Period(
        Snapshot snapshot,
        Instant start,
        long observedMs,
        long clockMs,
        List<PeriodRow> rows,
        List<PeriodEndpoint> endpoints) {
    /** Everything since the statistics were reset. */
    public static Period whole(Snapshot snapshot) {
        return new Period(
                snapshot,
                snapshot.info().statsReset(),
                snapshot.info().observedMs(),
                clockMs(
                        snapshot,
                        snapshot.info().statsReset(),
                        snapshot.info().takenAt(),
                        snapshot.info().observedMs()),
                snapshot.statements().stream().map(Subtraction::whole).toList(),
                snapshot.endpoints().stream().map(PeriodEndpoint::whole).toList());
    }

    /** What happened after {@code earlier}; or since the reset or restart, if there was one in between. */
    public static Period between(Snapshot earlier, Snapshot later) {
        if (!continues(earlier, later)) {
            return whole(later);
        }
        Instant start = earlier.info().takenAt();
        long observedMs = later.info().observedMs() - earlier.info().observedMs();
        return new Period(
                later,
                start,
                observedMs,
                clockMs(later, start, later.info().takenAt(), observedMs),
                Subtraction.gains(earlier, later),
                EndpointSubtraction.gains(earlier, later));
    }

    /** Whether {@code later} includes all that {@code earlier} counted. */
    public static boolean continues(Snapshot earlier, Snapshot later) {
        return Run.allOf(earlier).equals(Run.allOf(later))
                && later.info().observedMs() >= earlier.info().observedMs();
    }

    /** The minutes that overlap the given time before the snapshot, and so up to a minute more than was asked for. */
    public static Period last(Snapshot snapshot, Duration length) {
        return ofWindows(snapshot, length, true);
    }

    /** The recent minutes that {@link #last} leaves out. */
    public static Period beforeLast(Snapshot snapshot, Duration length) {
        return ofWindows(snapshot, length, false);
    }

    /** This period of a snapshot's last minutes, knowing how many were asked for. */
    public Period withCoverage(Duration asked) {
        Instant end = snapshot.info().takenAt();
        Span span = new Span(end.minus(asked), end);
        List<Window> windows = snapshot.windows().stream()
                .filter(window -> window.span().overlaps(span))
                .toList();
        Coverage known = Cut.coverage(snapshot, span, windows);
        return withSnapshot(snapshot.withCoverage(
                new Coverage(span, snapshot.isOfPeriod(), known.kept(), known.marks(), known.unreadable())));
    }

    /** The same figures, with another form of their snapshot. */
    public Period withSnapshot(Snapshot changed) {
        return new Period(changed, start, observedMs, clockMs, rows, endpoints);
    }

    /** How much of the time that was asked for it lacks. */
    public long missingMs() {
        Coverage coverage = snapshot.coverage();
        return coverage == null ? 0 : coverage.missingMs();
    }

    /** The rate of all JVMs together. */
    public double perClockSecond(double amount) {
        return clockMs == 0 ? 0 : amount * 1000 / clockMs;
    }

    /** Of many JVMs, the rate of the average one. */
    public double perSecond(double amount) {
        return observedMs == 0 ? 0 : amount * 1000 / observedMs;
    }

    /** The rows whose time adds up: a nested statement's is already inside its outer one's. */
    public List<PeriodRow> topLevelRows() {
        return rows.stream().filter(row -> row.key().toplevel()).toList();
    }

    /** This period, with a row of zeros for each statement and endpoint that did not run in it. */
    public Period withIdleRows() {
        Map<StatementKey, PeriodRow> all = new LinkedHashMap<>();
        for (StatementStats statement : snapshot.statements()) {
            all.put(statement.key(), PeriodRow.idle(statement));
        }
        rows.forEach(row -> all.put(row.key(), row));
        Map<String, PeriodEndpoint> allEndpoints = new LinkedHashMap<>();
        snapshot.endpoints().forEach(endpoint -> allEndpoints.put(endpoint.name(), PeriodEndpoint.idle(endpoint)));
        endpoints.forEach(endpoint -> allEndpoints.put(endpoint.name(), endpoint));
        return new Period(
                snapshot, start, observedMs, clockMs, List.copyOf(all.values()), List.copyOf(allEndpoints.values()));
    }

    public double totalTime() {
        return topLevelRows().stream().mapToDouble(PeriodRow::total).sum();
    }

    public double calls() {
        return rows.stream().mapToDouble(PeriodRow::calls).sum();
    }

    public long errors() {
        return rows.stream().mapToLong(row -> row.gain().errors()).sum();
    }

    public boolean exact() {
        return rows.stream().allMatch(PeriodRow::exact);
    }

    private static Period ofWindows(Snapshot snapshot, Duration length, boolean recent) {
        Instant end = snapshot.info().takenAt();
        Instant border = end.minus(length).truncatedTo(ChronoUnit.MINUTES);
        List<Window> windows = snapshot.windows().stream()
                .filter(window -> window.start().isBefore(border) != recent)
                .toList();
        Window sum = windows.isEmpty() ? new Window(end, 0, List.of(), List.of()) : Window.sum(windows);
        Instant start = Sums.earlier(end, sum.start());
        Map<StatementKey, WindowRow> gains = Sums.index(sum.statements(), WindowRow::key);
        Map<String, WindowEndpoint> endpointGains = Sums.index(sum.endpoints(), WindowEndpoint::name);
        List<PeriodRow> rows = new ArrayList<>();
        for (StatementStats statement : snapshot.statements()) {
            WindowRow gain = gains.get(statement.key());
            if (gain != null) {
                rows.add(ofGain(statement, gain));
            }
        }
        List<PeriodEndpoint> endpoints = new ArrayList<>();
        for (EndpointStats endpoint : snapshot.endpoints()) {
            WindowEndpoint gain = endpointGains.get(endpoint.name());
            if (gain != null) {
                endpoints.add(
                        gain.totals().equals(endpoint.totals())
                                ? PeriodEndpoint.whole(endpoint)
                                : new PeriodEndpoint(endpoint, gain, endpoint.exact(), null));
            }
        }
        long clockMs = clockMs(snapshot, start, recent ? end : border, sum.observedMs());
        // The first minute may have begun before the counting did.
        return new Period(
                snapshot,
                Sums.later(start, snapshot.info().statsReset()),
                sum.observedMs(),
                clockMs,
                List.copyOf(rows),
                List.copyOf(endpoints));
    }

    private static long clockMs(Snapshot snapshot, Instant from, Instant to, long observedMs) {
        return snapshot.isMerged()
                ? Math.min(
                        observedMs, WatchedTime.in(snapshot, new Span(from, to)).toMillis())
                : observedMs;
    }

    /** A statement's part in some minutes. Where these keep no variance, it is worked out as for one sample rate throughout. */
    public static PeriodRow ofGain(StatementStats statement, WindowRow gain) {
        double weight = Math.max(1, gain.calls() / Math.max(1, gain.samples()));
        double callsVariance =
                Math.min(statement.callsVariance(), Math.max(gain.callsVariance(), gain.calls() * (weight - 1)));
        boolean exact = statement.exact() || Subtraction.nothingSkipped(statement, gain);
        return new PeriodRow(
                statement,
                gain,
                exact,
                callsVariance,
                Noise.spread(statement.exec(), gain.meanExecTime(), gain.execHistogram()));
    }
}
