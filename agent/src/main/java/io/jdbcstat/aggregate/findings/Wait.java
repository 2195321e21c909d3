package io.jdbcstat.aggregate.findings;

/**
 * A borrow that timed out, or was made while its request held another of the pool's connections.
 *
 * @param holder the holder's last statement; for a timeout also its endpoint and the place where it borrowed, and
 *     otherwise this request's endpoint and the place of this borrow
 * @param holders for a timeout, the borrow sites of all that held a connection, in words
 */
public record Wait(String pool, long nanos, boolean timedOut, Place holder, String holders) {}
