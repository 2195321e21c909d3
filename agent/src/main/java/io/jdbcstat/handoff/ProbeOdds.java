package io.jdbcstat.handoff;

/** The chance that one kind of a series' samples is probed. Its races only shift a weight a little. */
public final class ProbeOdds {
    private static final int MAX_MASK = (1 << 24) - 1;
    private static final int MAX_WEIGHT = 1 << 30;

    /** About what the budget buys of 10,000 samples a second. */
    private static final int THINNED_MASK = 63;

    /** A sample is probed when its draw has none of these bits. */
    private int mask;

    /** Probes asked for since the aggregator last looked. */
    public int asked;

    /** The weight of refused probes, which rides on the next one. */
    private int owed;

    /** 1 if a sample with this random number is to be probed, else 0. */
    public int due(long random) {
        return (((int) random & mask) - 1) >>> 31;
    }

    /** Returns how many samples a granted probe stands for; 0 for a refused one. */
    int settle(boolean granted, int probesPerHalving) {
        int weight = Math.min(MAX_WEIGHT, owed + mask + 1);
        owed = granted ? 0 : weight;
        if (++asked % probesPerHalving == 0) {
            halve();
        }
        return granted ? weight : 0;
    }

    /** Moves towards the fair number of probes; called once a second. Aggregator only. */
    public void rebalance(int fairProbes) {
        if (asked > fairProbes) {
            halve();
        } else if (2 * asked < fairProbes && mask != 0) {
            mask >>>= asked == 0 ? 3 : 1;
        }
        if (asked != 0) {
            asked = 0;
        }
    }

    /**
     * The series is now thinned. Odds and debts from the flood before would leave a few probes with nearly all the
     * weight. Aggregator only.
     */
    public void startThinned() {
        mask = Math.min(mask, THINNED_MASK);
        asked = 0;
        owed = 0;
    }

    boolean wasRefused() {
        return owed > 0;
    }

    void clear() {
        mask = 0;
        asked = 0;
        owed = 0;
    }

    private void halve() {
        mask = (mask << 1 | 1) & MAX_MASK;
    }
}
