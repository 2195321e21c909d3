package io.jdbcstat.history;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

    /** In a rolling restart, the old JVM runs on for a while beside the new. */
    private static final Duration LONGEST_HANDOVER = Duration.ofMinutes(15);

    private static final Duration SILENCE = Duration.ofSeconds(90);

    private record Ended(JvmRun run, Instant at) {}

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
        Span open = openMinute.info().span();
        PeriodReader reader = new PeriodReader(
                this::open, asked, HistoryFolder.kept(all, open).reaching(open), MAX_ROWS);
        unreadable.forEach(reader::leftOut);
        Map<JvmRun, List<Volume>> runs = PeriodReader.byRun(all);
        JvmRun first = Collections.min(own, Comparator.comparingLong(JvmRun::startMs));
        for (Ended earlier : predecessors(first, runs, asked)) {
            reader.add(runs.getOrDefault(earlier.run, List.of()), !earlier.at.isAfter(asked.to()));
        }
        for (JvmRun beforeClockChange : own) {
            if (!beforeClockChange.equals(run)) {
                reader.add(runs.getOrDefault(beforeClockChange, List.of()), false);
            }
        }
        reader.add(runs.getOrDefault(run, List.of()), openMinute);
        Snapshot period = reader.result();
        return period.info().observedMs() > 0
                ? period
                : period.withInfo(now.during(new Span(asked.from(), asked.from()), 0, 0));
    }

    /** The runs that led up to that one, oldest first. Each is the last to have ended by the time that the next was up. */
    private Deque<Ended> predecessors(JvmRun first, Map<JvmRun, List<Volume>> runs, Span asked) {
        Deque<Ended> line = new ArrayDeque<>();
        HistoryFolder folder = files;
        if (folder == null) {
            return line;
        }
        List<Ended> latestFirst = runs.entrySet().stream()
                .filter(one -> !own.contains(one.getKey())
                        && HistoryFolder.kept(one.getValue(), asked).to().isAfter(asked.from()))
                .map(one ->
                        new Ended(one.getKey(), folder.lastWrite(one.getValue()).truncatedTo(ChronoUnit.MINUTES)))
                .filter(this::hasEnded)
                .sorted(Comparator.comparing(Ended::at)
                        .thenComparing(ended -> ended.run.host().equals(first.host()))
                        .thenComparingLong(ended -> ended.run.startMs())
                        .reversed())
                .toList();
        JvmRun next = first;
        for (Ended ended : latestFirst) {
            if (ended.run.startMs() < next.startMs()
                    && !ended.at.isAfter(next.start().plus(LONGEST_HANDOVER))) {
                next = ended.run;
                line.addFirst(ended);
            }
        }
        return line;
    }

    /** One on another host cannot be asked, and has ended when it has missed a minute. */
    private boolean hasEnded(Ended other) {
        return other.at.plus(SILENCE).isBefore(openMinute.info().takenAt())
                || (other.run.host().equals(run.host())
                        && (other.run.pid() == run.pid()
                                || ProcessHandle.of(other.run.pid()).isEmpty()));
    }

    private InputStream open(Volume volume) throws IOException {
        byte[] bytes = inMemory.get(volume);
        return bytes != null
                ? new ByteArrayInputStream(bytes)
                : Objects.requireNonNull(files).open(volume);
    }
}
