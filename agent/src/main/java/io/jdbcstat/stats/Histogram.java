package io.jdbcstat.stats;

import com.datadoghq.sketch.ddsketch.mapping.CubicallyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.store.Bin;
import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The occupied bins of a DDSketch of durations, frozen. */
public final class Histogram {
    /** Nanoseconds to bin index, within 1.5%. Stored snapshots hold these indexes, so it can never change. */
    public static final IndexMapping MAPPING = new CubicallyInterpolatedMapping(0.015);

    public static final Histogram EMPTY = new Histogram(new short[0], new double[0]);

    private static final double NANOS_PER_MS = 1e6;

    private final short[] indexes;
    private final double[] counts;

    private Histogram(short[] indexes, double[] counts) {
        this.indexes = indexes;
        this.counts = counts;
    }

    /** Copies a store whose indexes come from {@link #MAPPING}. */
    public static Histogram of(Store store) {
        if (store.isEmpty()) {
            return EMPTY;
        }
        int span = store.getMaxIndex() - store.getMinIndex() + 1;
        short[] indexes = new short[span];
        double[] counts = new double[span];
        int size = 0;
        for (Iterator<Bin> bins = store.getAscendingIterator(); bins.hasNext(); ) {
            Bin bin = bins.next();
            indexes[size] = (short) bin.getIndex();
            counts[size++] = bin.getCount();
        }
        return new Histogram(Arrays.copyOf(indexes, size), Arrays.copyOf(counts, size));
    }

    /** Of samples that stand for one each, by their indexes. It sorts that array. */
    public static Histogram of(short[] samples) {
        Arrays.sort(samples);
        double[] counts = new double[samples.length];
        int size = 0;
        for (short index : samples) {
            size += size > 0 && samples[size - 1] == index ? 0 : 1;
            samples[size - 1] = index;
            counts[size - 1]++;
        }
        return size == 0 ? EMPTY : new Histogram(Arrays.copyOf(samples, size), Arrays.copyOf(counts, size));
    }

    /** Of ascending indexes and their counts. It keeps both arrays. */
    public static Histogram of(short[] indexes, double[] counts) {
        return indexes.length == 0 ? EMPTY : new Histogram(indexes, counts);
    }

    /** The number of occupied bins, which the methods below number in ascending order. */
    public int size() {
        return indexes.length;
    }

    public int index(int bin) {
        return indexes[bin];
    }

    public double count(int bin) {
        return counts[bin];
    }

    /** The duration that stands for everything in the bin. */
    public double value(int bin) {
        return MAPPING.value(indexes[bin]) / NANOS_PER_MS;
    }

    public double totalCount() {
        double total = 0;
        for (double count : counts) {
            total += count;
        }
        return total;
    }

    /** The standard deviation around the true mean, which the bins know only roughly. It must not be empty. */
    public double spreadAround(double mean) {
        double squares = 0;
        for (int bin = 0; bin < size(); bin++) {
            double apart = value(bin) - mean;
            squares += counts[bin] * apart * apart;
        }
        return Math.sqrt(squares / totalCount());
    }

    /** The least duration that covers the given share of the weight; 0 when empty. */
    public double percentile(double share) {
        double wanted = share * totalCount();
        double seen = 0;
        for (int bin = 0; bin < size(); bin++) {
            seen += counts[bin];
            if (seen >= wanted) {
                return value(bin);
            }
        }
        return 0;
    }

    public Histogram plus(Histogram other) {
        if (size() == 0 || other.size() == 0) {
            return size() == 0 ? other : this;
        }
        short[] sumIndexes = new short[size() + other.size()];
        double[] sumCounts = new double[sumIndexes.length];
        int size = 0;
        for (int own = 0, theirs = 0; own < size() || theirs < other.size(); size++) {
            int index = Math.min(
                    own < size() ? indexes[own] : Integer.MAX_VALUE,
                    theirs < other.size() ? other.indexes[theirs] : Integer.MAX_VALUE);
            sumIndexes[size] = (short) index;
            sumCounts[size] += own < size() && indexes[own] == index ? counts[own++] : 0;
            sumCounts[size] += theirs < other.size() && other.indexes[theirs] == index ? other.counts[theirs++] : 0;
        }
        return new Histogram(Arrays.copyOf(sumIndexes, size), Arrays.copyOf(sumCounts, size));
    }

    /** What was added to {@code past}; null when that is no part of this one. */
    public @Nullable Histogram minus(Histogram past) {
        Store rest = new UnboundedSizeDenseStore();
        int pastBin = 0;
        for (int bin = 0; bin < size(); bin++) {
            double count = counts[bin];
            if (pastBin < past.size() && past.indexes[pastBin] == indexes[bin]) {
                count -= past.counts[pastBin++];
            }
            if (count < -Totals.ROUNDING) {
                return null;
            }
            if (count > Totals.ROUNDING) {
                rest.add(indexes[bin], count);
            }
        }
        return pastBin == past.size() ? of(rest) : null;
    }

    public void addTo(Store store) {
        for (int bin = 0; bin < size(); bin++) {
            store.add(indexes[bin], counts[bin]);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Histogram that
                && Arrays.equals(indexes, that.indexes)
                && Arrays.equals(counts, that.counts);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(indexes) + Arrays.hashCode(counts);
    }
}
