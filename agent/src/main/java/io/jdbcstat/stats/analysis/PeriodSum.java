package io.jdbcstat.stats.analysis;

import io.jdbcstat.common.Release;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up the snapshots of periods, one at a time. */
public final class PeriodSum {
    /** With more of a row's calls than this outside its histogram, the percentiles are unknown. */
    private static final double MOST_UNTIMED = 0.01;

    private final Span asked;
    private final Merger merger;
    private final Steps steps;

    private final Named<StatementKey> namedRows = new Named<>(StatementKey.OTHER);
    private final Named<String> namedEndpoints = new Named<>(EndpointStats.OTHER);

    /** By statement's key or endpoint's name. */
    private final Map<Object, Double> untimed = new HashMap<>();

    private final List<Span> kept = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private List<Incident> incidents = List.of();
    private @Nullable Info latest;

    /** An open end of {@code asked}, as {@link Span#ALWAYS} has, stands for all that is kept. */
    public PeriodSum(Span asked, Duration step, int maxRows) {
        this.asked = asked;
        merger = new Merger(maxRows);
        steps = new Steps(asked, step);
    }

    /** Its windows name only their heaviest rows, however few they are. */
    public PeriodSum light() {
        steps.neverInFull();
        return this;
    }

    /** Whether a part with windows of that length loses no detail that this sum would keep. */
    public boolean canUse(Duration step, boolean lightWindows) {
        return steps.canUse(step, lightWindows);
    }

    public boolean isEmpty() {
        return latest == null;
    }

    /** Adds more of the same JVM, or throws {@link IncomparableException} and changes nothing. */
    public void add(Snapshot part) {
        add(part, null);
    }

    /** {@code jvm} is the part's name in a fleet. */
    void add(Snapshot part, @Nullable String jvm) {
        merger.addRows(part);
        steps.add(part, jvm);
        namedRows.add(part.statements().stream().map(StatementStats::key).toList());
        namedEndpoints.add(part.endpoints().stream().map(EndpointStats::name).toList());
        for (StatementStats row : part.statements()) {
            noteUntimed(row.key(), row.exec(), row.execHistogram());
        }
        for (EndpointStats one : part.endpoints()) {
            noteUntimed(
                    one.name(), one.requestTime().timing(), one.requestTime().histogram());
        }
        Coverage coverage = Objects.requireNonNull(part.coverage());
        kept.addAll(coverage.kept());
        marks.addAll(coverage.marks());
        List<Incident> told = (jvm == null ? part.incidents() : IncidentList.named(part))
                .stream().filter(incident -> incident.overlaps(asked)).toList();
        incidents = told.isEmpty() ? incidents : IncidentList.of(incidents, told);
        if (latest == null || !part.info().takenAt().isBefore(latest.takenAt())) {
            latest = part.info();
        }
    }

    private void noteUntimed(Object row, Timing timing, Histogram histogram) {
        if (histogram.size() == 0 && timing.count() > 0) {
            untimed.merge(row, timing.count(), Double::sum);
        }
    }

    public Snapshot result() {
        return result(List.of());
    }

    /** {@code sources} are the JVMs of a fleet. */
    Snapshot result(List<SourceTotals> sources) {
        Snapshot sum = latest != null ? summed(latest, sources) : nothing();
        Span known = sum.info().span();
        Span closed = new Span(
                asked.from().equals(Span.ALWAYS.from()) && !known.isEmpty() ? known.from() : asked.from(),
                asked.to().equals(Span.ALWAYS.to()) && !known.isEmpty() ? known.to() : asked.to());
        List<Mark> inOrder =
                marks.stream().sorted(Comparator.comparing(Mark::at)).toList();
        return sum.withCoverage(new Coverage(closed, true, kept, inOrder, List.of()));
    }

    private Snapshot summed(Info last, List<SourceTotals> sources) {
        Snapshot rows = merger.result();
        Info all = rows.info();
        Set<StatementKey> keys =
                Sums.index(rows.statements(), StatementStats::key).keySet();
        Set<String> names = Sums.index(rows.endpoints(), EndpointStats::name).keySet();
        return MainLines.addedTo(new Snapshot(
                (sources.isEmpty() ? last : all).during(all.span(), all.observedMs(), all.dropped()),
                rows.statements().stream().map(this::qualified).toList(),
                List.of(),
                List.of(),
                rows.transactions(),
                rows.pools(),
                steps.result(keys::contains, names::contains),
                null,
                sources,
                rows.endpoints().stream().map(this::qualified).toList(),
                incidents,
                null));
    }

    /** The row with no more certainty than its parts give. */
    private StatementStats qualified(StatementStats row) {
        boolean exact = row.exact() && namedRows.isWhole(row.key());
        if (isTimed(row.key(), row.exec())) {
            return exact == row.exact() ? row : row.as(row.key(), row.query(), exact);
        }
        return Gains.statement(
                        new WindowRow(row.key(), row.totals(), null),
                        row.query(),
                        exact,
                        row.errorsBySqlstate(),
                        new Span(row.statsSince(), row.lastSeen()))
                .withCallers(row.callSites(), List.of());
    }

    private EndpointStats qualified(EndpointStats one) {
        boolean exact = one.exact() && namedEndpoints.isWhole(one.name());
        return isTimed(one.name(), one.requestTime().timing())
                ? one.as(one.name(), one.kind(), exact)
                : Gains.endpoint(
                        new WindowEndpoint(one.name(), one.totals(), null),
                        one.kind(),
                        exact,
                        one.byStatement(),
                        new Span(one.statsSince(), one.statsSince()));
    }

    private boolean isTimed(Object row, Timing timing) {
        return untimed.getOrDefault(row, 0.0) <= MOST_UNTIMED * timing.count();
    }

    private Snapshot nothing() {
        Instant at = asked.from();
        Info nobody = new Info(
                at, 0, "", 0, null, Release.VERSION, Normaliser.VERSION, "auto", "top", at, 0, 0, 0, 0, List.of());
        return new Snapshot(
                nobody, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), null, List.of(), List.of());
    }
}
