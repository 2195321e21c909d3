package io.jdbcstat.stats;

/**
 * Where a statement's connections were found at regular looks, as estimated time.
 *
 * @param executing inside the execute call and runnable: on CPU or waiting for the server, unknown which
 * @param blockedInJvm inside the execute call, parked or waiting for a monitor
 */
public record WaitProfile(double executing, double blockedInJvm, double fetching, double idleInTransaction) {
    public static final WaitProfile NONE = new WaitProfile(0, 0, 0, 0);

    public WaitProfile plus(WaitProfile other) {
        return new WaitProfile(
                executing + other.executing,
                blockedInJvm + other.blockedInJvm,
                fetching + other.fetching,
                idleInTransaction + other.idleInTransaction);
    }
}
