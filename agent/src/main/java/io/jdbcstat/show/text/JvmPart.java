package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One JVM's part in a period that several share.
 *
 * @param endedTime the part of {@code time} that its {@code calls} took; the rest is of those that still run
 * @param statements of a merged file, only the costliest; the same goes for {@code endpoints}
 */
public record JvmPart(
        String name,
        Span span,
        long observedMs,
        boolean exact,
        double calls,
        double time,
        double endedTime,
        long errors,
        Map<StatementKey, WindowRow> statements,
        Map<String, WindowEndpoint> endpoints) {

    /** From a period of one JVM's own. */
    public static JvmPart of(Period period) {
        return new JvmPart(
                period.snapshot().info().jvmName(),
                new Span(period.start(), period.snapshot().info().takenAt()),
                period.observedMs(),
                period.exact(),
                period.calls(),
                period.totalTime(),
                period.topLevelRows().stream()
                        .mapToDouble(row -> row.gain().endedExecTime())
                        .sum(),
                period.errors(),
                index(period.rows().stream().map(PeriodRow::gain), WindowRow::key),
                index(period.endpoints().stream().map(PeriodEndpoint::gain), WindowEndpoint::name));
    }

    /** None unless the period is all the time of a merged file, which keeps no minutes for each JVM. */
    public static List<JvmPart> ofMerged(Period period) {
        if (!Workload.isWhole(period)) {
            return List.of();
        }
        return period.snapshot().sources().stream()
                .map(source -> new JvmPart(
                        source.info().jvmName(),
                        new Span(source.info().statsReset(), source.info().takenAt()),
                        source.info().observedMs(),
                        source.exact(),
                        source.calls(),
                        source.totalExecTime() + unfinishedTime(source),
                        source.totalExecTime(),
                        source.errors(),
                        index(source.statements().stream(), WindowRow::key),
                        index(source.endpoints().stream(), WindowEndpoint::name)))
                .toList();
    }

    /** Whether the two ran together for most of the shorter one's time, and so met the same load. */
    boolean ranBeside(JvmPart other) {
        Duration together = span.within(other.span).length();
        return Stream.of(span, other.span)
                .anyMatch(one -> together.multipliedBy(2).compareTo(one.length()) >= 0);
    }

    double perSecond(double amount) {
        return observedMs == 0 ? 0 : amount * 1000 / (double) observedMs;
    }

    private static double unfinishedTime(SourceTotals source) {
        return source.statements().stream()
                .filter(row -> row.key().toplevel())
                .mapToDouble(row -> row.totalExecTime() - row.endedExecTime())
                .sum();
    }

    private static <K, V> Map<K, V> index(Stream<V> values, Function<V, K> key) {
        return values.collect(toMap(key, value -> value, (first, second) -> first));
    }
}
