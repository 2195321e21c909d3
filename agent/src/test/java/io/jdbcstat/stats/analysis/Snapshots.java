package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.SampleSnapshots.START;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WaitProfile;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Snapshots made from given durations, so that a test knows the truth. */
public final class Snapshots {
    private Snapshots() {}

    public static Snapshot jvm(String host, int seconds, StatementStats... rows) {
        return SampleSnapshots.of(info(host, START, seconds, 0, 1), rows);
    }

    public static Info info(String host, Instant reset, int seconds, long dealloc, int normaliser) {
        return new Info(
                reset.plusSeconds(seconds),
                seconds * 1000L,
                host,
                7,
                null,
                "0.1.0",
                normaliser,
                "1",
                "top",
                reset,
                dealloc,
                0,
                0,
                0,
                List.of());
    }

    /** A JVM that restored {@code saved} after a second of downtime, and then ran for so long. */
    public static Info restarted(Info saved, String host, int seconds) {
        Instant start = saved.takenAt().plusSeconds(1);
        return new Info(
                start.plusSeconds(seconds),
                saved.observedMs() + seconds * 1000L,
                host,
                7,
                null,
                "0.1.0",
                1,
                "1",
                "top",
                saved.statsReset(),
                0,
                0,
                0,
                0,
                List.of(),
                Run.afterRestore(List.of(), new Run(host, 7, start), saved));
    }

    /** A JVM with one page, each of whose requests sends every one of the statements so many times. */
    static Snapshot serving(String host, int seconds, int requests, Map<String, Integer> callsPerRequest) {
        StatementStats[] rows = new TreeMap<>(callsPerRequest)
                .entrySet().stream()
                        .map(calls -> exact(calls.getKey(), times(requests * calls.getValue(), 1)))
                        .toArray(StatementStats[]::new);
        return jvm(host, seconds, rows)
                .withEndpoints(List.of(SampleSnapshots.endpoint("GET /", "http", requests, rows)));
    }

    static double[] times(int count, double ms) {
        double[] times = new double[count];
        Arrays.fill(times, ms);
        return times;
    }

    static StatementStats exact(String query, double... times) {
        return measured(query, START, 1, times);
    }

    /** Each of the durations stands for {@code weight} calls. */
    static StatementStats measured(String query, Instant since, double weight, double... times) {
        Store bins = new UnboundedSizeDenseStore();
        Timing timing = Timing.NONE;
        for (double time : times) {
            bins.add(Histogram.MAPPING.index(time * 1e6), weight);
            timing = timing.plus(new Timing(weight, weight * time, time, time, 0));
        }
        return new StatementStats(
                new StatementKey(query.hashCode(), "db", null, true),
                query,
                weight == 1,
                Totals.NONE
                        .with(Figure.SAMPLES, times.length)
                        .with(Figure.CALLS_VARIANCE, times.length * weight * (weight - 1))
                        .with(Figure.ROWS, timing.count()),
                Map.of(),
                timing,
                Histogram.of(bins),
                null,
                Timing.NONE,
                WaitProfile.NONE,
                since,
                since,
                since,
                List.of(),
                List.of(),
                List.of());
    }

    public static Snapshot merge(int maxRows, Snapshot... snapshots) {
        Merger merger = new Merger(maxRows);
        List.of(snapshots).forEach(merger::add);
        return merger.result();
    }
}
