package io.jdbcstat.aggregate.table;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.Histogram;
import org.jspecify.annotations.Nullable;

/** A row's histogram: an open sketch for this minute, and the earlier minutes packed. A sample touches only the first. */
final class Latencies {
    /** A dense store grows in steps of 64 bins and keeps one step spare. */
    private static final int SPARE_BINS = 128;

    private static final int PACKED_BIN_BYTES = Short.BYTES + Double.BYTES;

    /** By nanosecond. Only such short executions come by the million, and the logarithm is a third of a sample's cost. */
    private static final short[] SHORT_INDEXES = new short[4096];

    static {
        for (int nanos = 0; nanos < SHORT_INDEXES.length; nanos++) {
            SHORT_INDEXES[nanos] = (short) Histogram.MAPPING.index(Math.max(1, nanos));
        }
    }

    private static final int WAITING_SAMPLES = 32;

    /**
     * The bins of samples that stand for one each, and are not in the sketch yet. A sample's bin is rarely in the cache,
     * and those of several are fetched at once.
     */
    private final short[] waiting = new short[WAITING_SAMPLES];

    private int waitingCount;
    private @Nullable Store minute;
    private Histogram earlier = Histogram.EMPTY;

    void add(double weight, double nanos) {
        int bin =
                nanos < SHORT_INDEXES.length ? SHORT_INDEXES[Math.max(0, (int) nanos)] : Histogram.MAPPING.index(nanos);
        if (weight != 1) {
            open().add(bin, weight);
            return;
        }
        waiting[waitingCount++] = (short) bin;
        if (waitingCount == WAITING_SAMPLES) {
            addWaiting();
        }
    }

    private void addWaiting() {
        for (int i = 0; i < waitingCount; i++) {
            open().add(waiting[i], 1.0);
        }
        waitingCount = 0;
    }

    int prefetch() {
        return waiting[waitingCount];
    }

    void add(Latencies other) {
        other.addWaiting();
        if (other.minute != null) {
            open().mergeWith(other.minute);
        }
        addEarlier(other.earlier);
    }

    void addEarlier(Histogram histogram) {
        earlier = earlier.plus(histogram);
    }

    Histogram minute() {
        addWaiting();
        return minute == null ? Histogram.EMPTY : Histogram.of(minute);
    }

    Histogram all() {
        return earlier.plus(minute());
    }

    void closeMinute() {
        earlier = all();
        minute = null;
    }

    long bytes() {
        long open = minute == null || minute.isEmpty() ? 0 : minute.getMaxIndex() - minute.getMinIndex() + SPARE_BINS;
        return WAITING_SAMPLES * Short.BYTES + open * Double.BYTES + (long) earlier.size() * PACKED_BIN_BYTES;
    }

    private Store open() {
        Store known = minute;
        if (known == null) {
            known = new UnboundedSizeDenseStore();
            minute = known;
        }
        return known;
    }
}
