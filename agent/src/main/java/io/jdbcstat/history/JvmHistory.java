package io.jdbcstat.history;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.PeriodSum;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The past as one JVM tells it: its own, and before its start that of the runs that it followed. So a restart hides
 * nothing, and yet no application has to read the files of a whole fleet.
 */
public final class JvmHistory {
    private static final int MAX_ROWS = 5000;

    /** About how much more a record takes as objects than as bytes. */
    private static final int INFLATION = 10;

    private static final long MOST_BYTES_NEEDED = 16 << 20;

    private final Snapshot openMinute;
    private final JvmRun run;
    private final Map<Volume, byte[]> inMemory;
    private final Set<JvmRun> own = new HashSet<>();
    private final Set<Volume> all = new HashSet<>();
    private final List<String> unreadable = new ArrayList<>();
    private @Nullable HistoryFolder files;

    /** @param openMinute taken before the archive was given the minutes that had closed by then */
    public JvmHistory(Archive archive, @Nullable Path folder, Snapshot openMinute) {
        this.openMinute = archive.marked(openMinute);
        run = archive.runOf(openMinute.info());
        inMemory = archive.volumes();
        own.add(run);
        inMemory.keySet().forEach(volume -> own.add(volume.run()));
        all.addAll(inMemory.keySet());
        try {
            if (folder != null && Files.exists(folder)) {
                files = new HistoryFolder(folder);
                all.addAll(files.volumes());
            }
        } catch (IOException e) {
            unreadable.add(folder + ": " + Reason.of(e));
        }
    }

    /** About the most heap that a period takes. */
    public long bytesNeeded() {
        long stored =
                inMemory.values().stream().mapToLong(bytes -> bytes.length).sum();
        return all.size() > inMemory.size() ? MOST_BYTES_NEEDED : Math.min(MOST_BYTES_NEEDED, INFLATION * stored);
    }

    public Snapshot period(Span wanted) {
        Info now = openMinute.info();
        Span asked = wanted.within(new Span(Instant.MIN, now.takenAt()));
        Span open = PeriodSum.spanOf(openMinute);
        PeriodReader reader = new PeriodReader(
                this::open, asked, HistoryFolder.kept(all, open).reaching(open), MAX_ROWS);
        unreadable.forEach(reader::leftOut);
        Map<JvmRun, List<Volume>> runs = PeriodReader.byRun(all);
        JvmRun first = Collections.min(own, Comparator.comparingLong(JvmRun::startMs));
        predecessors(first, runs, asked)
                .forEach((earlier, end) -> reader.add(runs.getOrDefault(earlier, List.of()), end, null));
        for (JvmRun beforeClockChange : own) {
            if (!beforeClockChange.equals(run)) {
                reader.add(runs.getOrDefault(beforeClockChange, List.of()), asked.to(), null);
            }
        }
        // The open minute may have been closed since.
        reader.add(runs.getOrDefault(run, List.of()), open.from(), now.observedMs() > 0 ? openMinute : null);
        Snapshot period = reader.result();
        return period.info().observedMs() > 0
                ? period
                : period.withInfo(now.during(new Span(asked.from(), asked.from()), 0, 0));
    }

    /** The runs before that one, oldest first, each with the start of the next. */
    private Map<JvmRun, Instant> predecessors(JvmRun of, Map<JvmRun, List<Volume>> runs, Span asked) {
        Map<JvmRun, Instant> ends = new HashMap<>();
        runs.forEach((one, volumes) ->
                ends.put(one, HistoryFolder.kept(volumes, asked).to()));
        Map<JvmRun, Instant> line = new TreeMap<>(Comparator.comparingLong(JvmRun::startMs));
        for (JvmRun next = of; next.start().isAfter(asked.from()); ) {
            JvmRun earlier = predecessor(next, ends);
            if (earlier == null) {
                break;
            }
            line.put(earlier, next.start());
            next = earlier;
        }
        return line;
    }

    /** The run that ended nearest to the start of {@code next}; of several, one on its host, and then the youngest. */
    private @Nullable JvmRun predecessor(JvmRun next, Map<JvmRun, Instant> ends) {
        Instant handover = Level.MINUTE.around(next.start()).to();
        return ends.entrySet().stream()
                .filter(end -> end.getKey().startMs() < next.startMs() && !own.contains(end.getKey()))
                .min(Comparator.comparing((Map.Entry<JvmRun, Instant> end) ->
                                Duration.between(end.getValue(), handover).abs())
                        .thenComparing(end -> !end.getKey().host().equals(next.host()))
                        .thenComparingLong(end -> -end.getKey().startMs()))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private InputStream open(Volume volume) throws IOException {
        byte[] bytes = inMemory.get(volume);
        return bytes != null
                ? new ByteArrayInputStream(bytes)
                : Objects.requireNonNull(files).open(volume);
    }
}
