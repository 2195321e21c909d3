package io.jdbcstat.history;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.PeriodSum;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** This JVM's last day, as the bytes that its files would have. Any thread may call. */
public final class Archive {
    /** A day, and the hour that it may take to sum it. */
    private static final Duration KEPT = Duration.ofHours(26);

    private static final long MAX_BYTES = 10 << 20;

    /** The records that cannot be spared: a day of hours, and the shorter ones that are not summed yet. */
    private static final int RECORDS_NEEDED = 45;

    private static final int MAX_ROWS = 2000;
    private static final int HEAP_BYTES_FOR_A_ROW = 64 << 10;

    private final boolean sumsDays;
    private final long maxBytes;
    private final int maxRows;

    /** Replaced at each change, so that a reader needs no lock. The oldest comes first. */
    private volatile Map<Volume, byte[]> volumes = Map.of();

    private @Nullable JvmRun run;
    private @Nullable Info last;

    /** @param sumsDays whether there is a folder, which alone keeps enough to need them */
    public Archive(boolean sumsDays, long heapBytes) {
        this.sumsDays = sumsDays;
        maxBytes = Math.min(MAX_BYTES, heapBytes / 32);
        maxRows = (int) Math.min(MAX_ROWS, heapBytes / HEAP_BYTES_FOR_A_ROW);
    }

    /** Takes a closed minute, or a part of one. */
    public synchronized void add(Snapshot minute) throws IOException {
        Info info = minute.info();
        Info before = last;
        Snapshot record = marked(minute);
        JvmRun own = runOf(info);
        boolean sameRun = own.equals(run);
        run = own;
        last = info;
        Map<Volume, byte[]> changed = new LinkedHashMap<>(volumes);
        changed.merge(
                Volume.around(info.statsReset(), own, Level.MINUTE), encode(record, Level.MINUTE), Archive::joined);
        volumes = Collections.unmodifiableMap(new LinkedHashMap<>(changed));
        if (sameRun && before != null) {
            sumUp(Volume.around(before.statsReset(), own, Level.TEN_MINUTES), info.statsReset(), changed);
        }
        Map<Volume, Long> sizes = new HashMap<>();
        changed.forEach((volume, bytes) -> sizes.put(volume, (long) bytes.length));
        changed.keySet().removeAll(Retention.outdated(sizes, info.takenAt(), KEPT, maxBytes));
        volumes = Collections.unmodifiableMap(changed);
    }

    public long bytes() {
        return volumes.values().stream().mapToLong(bytes -> bytes.length).sum();
    }

    /** The arrays never change. */
    Map<Volume, byte[]> volumes() {
        return volumes;
    }

    /** The run that the next minute belongs to. A clock that was set back begins another, whose volumes are its own. */
    synchronized JvmRun runOf(Info minute) {
        return run == null
                        || last == null
                        || minute.statsReset().isBefore(last.statsReset().truncatedTo(ChronoUnit.MINUTES))
                ? JvmRun.of(minute)
                : run;
    }

    /** The next minute, with a mark if it is the JVM's first or has another label. */
    synchronized Snapshot marked(Snapshot minute) {
        Info info = minute.info();
        Span span = info.span();
        List<Mark> marks = last != null && Objects.equals(last.label(), info.label())
                ? List.of()
                : List.of(new Mark(span.from(), last == null ? Mark.START : Mark.LABEL, info.jvmName(), info.label()));
        return minute.withCoverage(new Coverage(span, true, List.of(span), marks, List.of()));
    }

    /** Makes this sum, and the longer ones whose time is over too. */
    private void sumUp(Volume first, Instant now, Map<Volume, byte[]> all) throws IOException {
        for (Volume volume = first;
                volume != null && !now.isBefore(volume.span().to());
                volume = volume.sum()) {
            if (volume.level() == Level.DAY && !sumsDays) {
                return;
            }
            PeriodSum sum = new PeriodSum(volume.span(), volume.level().step(), maxRows).light();
            new RunReader(one -> new ByteArrayInputStream(Objects.requireNonNull(all.get(one))), sum, fault -> {
                        throw new IllegalStateException(fault);
                    })
                    .read(
                            all.keySet().stream()
                                    .filter(one -> one.run().equals(first.run()))
                                    .toList(),
                            volume.span());
            if (!sum.isEmpty()) {
                all.put(volume, encode(sum.result(), volume.level()));
            }
        }
    }

    private byte[] encode(Snapshot record, Level level) throws IOException {
        return Records.encode(record, level, (int) (maxBytes / RECORDS_NEEDED));
    }

    private static byte[] joined(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
