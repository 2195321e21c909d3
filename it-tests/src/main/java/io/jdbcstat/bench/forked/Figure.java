package io.jdbcstat.bench.forked;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;

/** What a forked JVM reports, and the line of output that carries it. */
public enum Figure {
    TRANSACTIONS,
    PER_SECOND,
    NANOS,
    CPU_NANOS,
    AGGREGATOR_NANOS,
    BYTES,
    P50_MICROS,
    P99_MICROS,
    DUMP_MILLIS,
    ROWS,
    DROPPED,
    COUNTED,
    SAMPLED,
    MONITOR_WAITS,
    PARKS,
    MEAN,
    MOST;

    /** Sets our lines apart from whatever a peer prints. */
    public static final String PREFIX = "figures:";

    public static void print(Map<Figure, Double> figures) {
        System.out.println(figures.entrySet().stream()
                .map(figure -> " " + figure.getKey() + " " + figure.getValue())
                .collect(Collectors.joining("", PREFIX, "")));
    }

    public static Map<Figure, Double> parse(String line) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        String[] words = line.split(" ", -1);
        for (int i = 1; i < words.length; i += 2) {
            figures.put(valueOf(words[i]), Double.valueOf(words[i + 1]));
        }
        return figures;
    }

    public double in(Map<Figure, Double> figures) {
        return figures.getOrDefault(this, Double.NaN);
    }
}
