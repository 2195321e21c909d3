package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.groupingBy;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.analysis.Gains;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures that one screen shows: those of a period, and the statements that still run at its end. A statement
 * that has only just begun may have no row of its own yet.
 */
public final class Workload {
    private final Period period;
    private final List<JvmPart> jvms;
    private final Remarks remarks;
    private final Map<StatementKey, List<Activity>> running;
    private final Map<String, List<Activity>> runningByEndpoint;

    private final List<PeriodRow> rows;
    private final double totalTime;
    private @Nullable ClassNames classes;

    /** @param jvms the parts that the period is the sum of; none for a single JVM */
    public Workload(Period period, List<JvmPart> jvms, Remarks remarks) {
        this.period = period;
        this.remarks = remarks;
        this.jvms = jvms;
        this.running = executing(period.snapshot().activity());
        this.runningByEndpoint = byEndpoint(running);

        this.rows = withRunningRows();
        this.totalTime = period.totalTime();
    }

    public static Workload of(Period period) {
        return of(period, Remarks.NONE);
    }

    public static Workload of(Period period, Remarks remarks) {
        return new Workload(period, JvmPart.ofMerged(period), remarks);
    }

    public Remarks remarks() {
        return remarks;
    }

    public Period period() {
        return period;
    }

    public Snapshot snapshot() {
        return period.snapshot();
    }

    /** Made when it is first needed, since it reads every frame. */
    public ClassNames classes() {
        classes = classes == null ? ClassNames.of(snapshot()) : classes;
        return classes;
    }

    public List<JvmPart> jvms() {
        return jvms;
    }

    public List<PeriodRow> rows() {
        return rows;
    }

    /** Whether the period is all the time since the reset, which is what call sites and findings are kept for. */
    public boolean whole() {
        return isWhole(period);
    }

    /** Whether it did nothing in the period, and does nothing now. */
    public boolean isIdle(PeriodRow row) {
        return row.gain().totals().equals(Totals.NONE) && running(row).isEmpty();
    }

    public boolean isIdle(PeriodEndpoint row) {
        return row.totals().equals(Totals.NONE) && running(row).isEmpty();
    }

    /** The executions that have not ended, the oldest first. */
    List<Activity> running(PeriodRow row) {
        return running.getOrDefault(row.key(), List.of());
    }

    /** The executions that have not ended, in an endpoint's requests. */
    List<Activity> running(PeriodEndpoint row) {
        return runningByEndpoint.getOrDefault(row.name(), List.of());
    }

    /** What shares are taken of. A nested statement's time is already inside its outer one's. */
    double totalTime() {
        return totalTime;
    }

    /** The load in one line. */
    public String summary() {
        boolean exact = period.exact();
        return Phrases.rate(period.perClockSecond(period.calls()), exact) + " calls/s, " + Phrases.mark(exact)
                + duration(period.perClockSecond(totalTime)) + " of SQL/s, " + Phrases.plural(period.errors(), "error")
                + poolTimeouts();
    }

    /** Those requests failed before any statement could. Of a part of a run, only the incidents tell. */
    private String poolTimeouts() {
        boolean counted = whole() && !snapshot().pools().isEmpty();
        long timeouts = counted
                ? snapshot().pools().stream().mapToLong(PoolStats::timeouts).sum()
                : snapshot().incidents().stream()
                        .filter(incident -> !incident.lastSeen().isBefore(period.start()))
                        .mapToLong(Incident::timeouts)
                        .sum();
        return timeouts == 0 ? "" : ", " + (counted ? "" : "up to ") + Phrases.plural(timeouts, "pool timeout");
    }

    public static boolean isWhole(Period period) {
        Info info = period.snapshot().info();
        return period.start().equals(info.statsReset()) && period.observedMs() == info.observedMs();
    }

    private static Map<StatementKey, List<Activity>> executing(List<Activity> activity) {
        return activity.stream()
                .filter(Activity::isExecuting)
                .sorted(Comparator.comparingDouble(Activity::age).reversed())
                .collect(groupingBy(Activity::key));
    }

    private static Map<String, List<Activity>> byEndpoint(Map<StatementKey, List<Activity>> calls) {
        return calls.values().stream()
                .flatMap(List::stream)
                .collect(groupingBy(call -> Objects.requireNonNullElse(call.endpoint(), EndpointStats.NONE)));
    }

    private List<PeriodRow> withRunningRows() {
        Map<StatementKey, StatementStats> missing = new HashMap<>();
        running.forEach((key, calls) -> missing.put(key, neverEnded(key, calls.get(0))));
        snapshot().statements().forEach(statement -> missing.replace(statement.key(), statement));
        period.rows().forEach(row -> missing.remove(row.key()));
        return Stream.concat(period.rows().stream(), missing.values().stream().map(PeriodRow::idle))
                .toList();
    }

    private StatementStats neverEnded(StatementKey key, Activity call) {
        Instant now = snapshot().info().takenAt();
        String query = Objects.requireNonNullElse(call.query(), StatementKey.UNKNOWN_QUERY);
        return Gains.emptyStatement(key, query, new Span(now, now));
    }
}
