package io.jdbcstat.publish.prometheus;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Work;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;

/** The metric families of one scrape, by the names that they are exposed under. */
final class Families {
    /** Under the 2,048 bytes that some stores allow a label's value, at three bytes a character. */
    private static final int MAX_VALUE = 680;

    private final MetricSnapshots.Builder all = MetricSnapshots.builder();

    void histogram(String name, String help, Map<Labels, SeriesTotals> series) {
        histogram(name, help, series, Figure.CALLS, Figure.EXEC_TIME);
    }

    void histogram(String name, String help, Map<Labels, SeriesTotals> series, Figure count, Figure time) {
        HistogramSnapshot.Builder family =
                HistogramSnapshot.builder().name(name).help(help);
        safe(series, SeriesTotals::plus)
                .forEach((labels, figures) -> family.dataPoint(HistogramDataPointSnapshot.builder()
                        .labels(labels)
                        .classicHistogramBuckets(figures.buckets(count))
                        .sum(figures.seconds(time))
                        .build()));
        all.metricSnapshot(family.build());
    }

    void counter(String name, String help, Map<Labels, SeriesTotals> series, Figure figure) {
        counter(
                name,
                help,
                series,
                figures -> name.endsWith("_seconds_total") ? figures.seconds(figure) : figures.get(figure));
    }

    void counter(String name, String help, Map<Labels, SeriesTotals> series, Work work) {
        counter(name, help, series, figures -> figures.seconds(work));
    }

    private void counter(
            String name, String help, Map<Labels, SeriesTotals> series, ToDoubleFunction<SeriesTotals> value) {
        CounterSnapshot.Builder family =
                CounterSnapshot.builder().name(stem(name)).help(help);
        safe(series, SeriesTotals::plus)
                .forEach((labels, figures) -> family.dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value.applyAsDouble(figures))
                        .build()));
        all.metricSnapshot(family.build());
    }

    void counter(String name, String help, double value) {
        counter(name, help, Map.of(Labels.EMPTY, SeriesTotals.ofCount(value)), Figure.CALLS);
    }

    void gauge(String name, String help, Map<Labels, Double> series) {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        safe(series, Double::sum)
                .forEach((labels, value) -> family.dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build()));
        all.metricSnapshot(family.build());
    }

    void gauge(String name, String help, double value) {
        gauge(name, help, Map.of(Labels.EMPTY, value));
    }

    void info(String name, String help, Set<Labels> series) {
        InfoSnapshot.Builder family = InfoSnapshot.builder().name(stem(name)).help(help);
        series.stream()
                .map(Families::safe)
                .distinct()
                .forEach(labels -> family.dataPoint(new InfoDataPointSnapshot(labels)));
        all.metricSnapshot(family.build());
    }

    /** Series whose labels come out alike are added up, since the library refuses a page that has one twice. */
    private static <V> Map<Labels, V> safe(Map<Labels, V> series, BinaryOperator<V> plus) {
        Map<Labels, V> safe = new HashMap<>();
        series.forEach((labels, value) -> safe.merge(safe(labels), value, plus));
        return safe;
    }

    /** The format escapes only quotes, backslashes and line feeds, and people read this page in a terminal. */
    private static Labels safe(Labels labels) {
        Labels.Builder safe = Labels.builder();
        labels.forEach(label -> safe.label(label.getName(), cut(PlainText.line(label.getValue()))));
        return safe.build();
    }

    private static String cut(String value) {
        if (value.length() <= MAX_VALUE) {
            return value;
        }
        return value.substring(0, Character.isLowSurrogate(value.charAt(MAX_VALUE)) ? MAX_VALUE - 1 : MAX_VALUE) + "…";
    }

    /** The library adds {@code _total} and {@code _info} itself. */
    private static String stem(String name) {
        return name.substring(0, name.lastIndexOf('_'));
    }

    void write(OutputStream out) throws IOException {
        // The builder, unlike ExpositionFormats, never reads the application's prometheus.properties.
        PrometheusTextFormatWriter.builder().build().write(out, all.build(), EscapingScheme.UNDERSCORE_ESCAPING);
    }
}
