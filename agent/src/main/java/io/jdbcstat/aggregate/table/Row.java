package io.jdbcstat.aggregate.table;

/** What a {@link BoundedTable} needs of its rows. */
public abstract class Row<R extends Row<R>> {
    long tableKey;
    long order;
    long chargedBytes;

    /** Calls or requests, halved every ten minutes. */
    double usage;

    /** Takes over the sums of an evicted row. */
    abstract void absorb(R evicted);

    /** Called as it leaves the table. */
    void retire() {}

    abstract void closeMinute();

    /** The time that it has gained in the running minute. */
    abstract double minuteTime();

    abstract void keepPaths(PathPool pool);

    abstract long bytes();
}
