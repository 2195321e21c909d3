package io.jdbcstat.event;

import org.jspecify.annotations.Nullable;

/** An execution as the aggregator has read it from a parcel. One object serves for each in turn. */
public final class Sample {
    public Context context;
    public StatementHandle handle;
    public @Nullable Detail detail;
    public long header;
    public long startNanos;

    /** Its statement's mean, if it read no clock. */
    public long nanos;

    public long rows;

    /** It is of a test's set-up or tear-down. */
    public boolean fixture;

    public Sample(Context context) {
        this.context = context;
        this.handle = context.statement();
    }

    public boolean is(int flag) {
        return Event.is(header, flag);
    }

    /** How many executions it stands for in percentiles and call sites. */
    public double weight() {
        return Event.weight(header);
    }

    /** How many it stands for in the sums. */
    public double scale() {
        return Event.scale(header);
    }

    /**
     * What it adds to the variance of a count. Executions that are drawn together add the square of their number.
     *
     * @param before how many of those counted were drawn with it and came before it
     */
    public double variance(int before) {
        double scale = scale();
        return scale * (scale - 1) * (2 * before + 1);
    }
}
