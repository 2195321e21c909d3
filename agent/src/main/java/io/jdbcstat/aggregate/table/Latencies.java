package io.jdbcstat.aggregate.table;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.Histogram;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row's histogram: an open sketch for this minute, and the earlier minutes packed. A sample touches only the first. */
final class Latencies {
    /** A dense store grows in steps of 64 bins and keeps one step spare. */
    private static final int SPARE_BINS = 128;

    private static final int PACKED_BIN_BYTES = Short.BYTES + Double.BYTES;

    private static final int WAITING_SAMPLES = 32;

    /**
     * The bins of samples that stand for one each, and are not in the sketch yet. A sample's bin is rarely in the cache,
     * and those of several are fetched at once.
     */
    private final short[] waiting = new short[WAITING_SAMPLES];

    private int waitingCount;
    private @Nullable Store minute;
    private Histogram earlier = Histogram.EMPTY;

    void add(double weight, long nanos) {
        int bin = Histogram.MAPPING.index((double) Math.max(1, nanos));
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

    Histogram minute() {
        if (minute == null) {
            // A row that has run a few times, as in a flood, needs no sketch.
            return Histogram.of(Arrays.copyOf(waiting, waitingCount));
        }
        addWaiting();
        return Histogram.of(minute);
    }

    Histogram all() {
        return earlier.plus(minute());
    }

    void closeMinute() {
        earlier = all();
        minute = null;
        waitingCount = 0;
    }

    long bytes() {
        long open = minute == null || minute.isEmpty() ? 0 : minute.getMaxIndex() - minute.getMinIndex() + SPARE_BINS;
        return WAITING_SAMPLES * Short.BYTES + open * Double.BYTES + bytesOf(earlier);
    }

    static long bytesOf(Histogram packed) {
        return (long) packed.size() * PACKED_BIN_BYTES;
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
