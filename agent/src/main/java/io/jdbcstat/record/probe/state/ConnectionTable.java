package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.record.probe.connection.ServerIds;
import io.jdbcstat.stats.Activity;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The open connections. Any thread may add or look; an entry goes with its connection. */
public final class ConnectionTable {
    /** Refers weakly to the application's object, and strongly to our state of it. */
    private static final class Listing extends WeakReference<Object> {
        final ConnectionState state;

        Listing(Object connection, ConnectionState state) {
            super(connection);
            this.state = state;
        }

        boolean isGone() {
            return state.closed || refersTo(null);
        }
    }

    private static final int MAX_LISTED = 10_000;
    private static final int LISTING_BYTES = 480;

    /** A connection that is idle for this long seems to have leaked: after its thread moved on, and in any case. */
    private static final long LEFT_BEHIND_NANOS = 100_000_000;

    private static final long HELD_IDLE_NANOS = 2_000_000_000;

    private final ConcurrentLinkedQueue<Listing> listings = new ConcurrentLinkedQueue<>();
    private final AtomicInteger listed = new AtomicInteger();
    private volatile boolean routed;

    /** Past the limit a connection still works and counts; it is offered again when it next makes a statement. */
    public void list(Object connection, ConnectionState state) {
        if (!state.listed && listed.get() < MAX_LISTED) {
            state.listed = true;
            listed.incrementAndGet();
            listings.add(new Listing(connection, state));
        }
    }

    /** From now on a loan may have to be shown on another connection than the one that it began on. */
    public void expectRoutes() {
        routed = true;
    }

    /** What differs from the connections' own loans, because routing drivers have moved on. */
    @SuppressWarnings("ReferenceEquality")
    private Map<ConnectionState, @Nullable Loan> movedLoans() {
        Map<ConnectionState, @Nullable Loan> moved = new HashMap<>();
        if (routed) {
            for (Listing listing : listings) {
                Loan loan = listing.state.loan;
                Supplier<@Nullable ConnectionState> route = listing.state.route;
                ConnectionState current = loan == null || route == null ? null : route.get();
                if (current != null && current != listing.state && current.listed) {
                    moved.put(listing.state, null);
                    moved.put(current, loan);
                }
            }
        }
        return moved;
    }

    public int size() {
        return listed.get();
    }

    /** Each open connection, and then each thread that waits for a pool. */
    public List<Sighting> look(ThreadTable threads, long now, boolean withServerPids) {
        List<Sighting> sightings = new ArrayList<>();
        Map<ConnectionState, @Nullable Loan> moved = movedLoans();
        for (Listing listing : listings) {
            Object connection = listing.get();
            if (connection != null && !listing.state.closed) {
                Loan loan = moved.getOrDefault(listing.state, listing.state.loan);
                sightings.add(sighting(listing.state, loan, now, withServerPids ? ServerIds.of(connection) : null));
            }
        }
        for (Borrow borrow : threads.waitingBorrows()) {
            sightings.add(sighting(borrow));
        }
        return sightings;
    }

    /** Only the connections that are in use or borrowed. It also tells the pools of loans that seem to have leaked. */
    public List<Sighting> lookAtBusy(long now) {
        List<Sighting> sightings = new ArrayList<>();
        Map<ConnectionState, @Nullable Loan> moved = movedLoans();
        for (Listing listing : listings) {
            ConnectionState state = listing.state;
            Loan loan = moved.isEmpty() ? state.loan : moved.getOrDefault(state, state.loan);
            state.noteSeen(now);
            if ((state.state != ConnectionState.IDLE || state.inTransaction || loan != null) && !listing.isGone()) {
                Sighting seen = sighting(state, loan, now, null);
                sightings.add(seen);
                if (loan != null
                        && !seen.state().equals(Activity.EXECUTING)
                        && now - seen.since() >= (loan.borrowerMovedOn() ? LEFT_BEHIND_NANOS : HELD_IDLE_NANOS)) {
                    loan.suspect();
                }
            }
        }
        return sightings;
    }

    private static Sighting sighting(
            ConnectionState connection, @Nullable Loan loan, long now, @Nullable Long serverPid) {
        byte seen = connection.state;
        String state = connection.describe(seen, now);
        boolean running = state.equals(Activity.EXECUTING) || state.equals(Activity.FETCHING);
        ThreadState thread = connection.thread;
        // The last user of an idle connection that is not borrowed has moved on.
        ThreadState user = loan != null || !state.equals(Activity.IDLE) ? thread : null;
        boolean movedOn = loan != null && !running && loan.borrowerMovedOn();
        Endpoint current = user == null ? null : user.endpoint();
        boolean inLaterRequest = loan != null && !running && loan.isInLaterRequest();
        boolean inTransaction = connection.inTransaction;
        return new Sighting(
                state,
                ConnectionState.timeOr(running ? connection.startedAt : connection.idleSince, now),
                connection.isDatabaseKnown() ? connection.database() : null,
                connection.context,
                connection.batch,
                seen == ConnectionState.COMMITTING
                        ? "commit"
                        : seen == ConnectionState.ROLLING_BACK ? "rollback" : null,
                user == null ? null : user.thread(),
                thread == null ? null : thread.name(),
                loan == null || !inLaterRequest ? current : loan.request == null ? null : loan.request.endpoint,
                inTransaction ? connection.transactionStartedAt : null,
                inTransaction ? connection.writes.copy() : List.of(),
                inTransaction && connection.writes.hasOverflowed(),
                loan == null ? connection.pool : loan.context.pool(),
                loan == null ? null : new Sighting.Lent(loan.since, loan.stack, movedOn),
                serverPid);
    }

    private static Sighting sighting(Borrow borrow) {
        ThreadState thread = borrow.thread;
        return new Sighting(
                Activity.WAITING,
                borrow.since,
                null,
                null,
                List.of(),
                null,
                thread.thread(),
                thread.name(),
                thread.endpoint(),
                null,
                List.of(),
                false,
                borrow.pool,
                null,
                null);
    }

    /** Aggregator only. */
    public void sweep() {
        for (Iterator<Listing> all = listings.iterator(); all.hasNext(); ) {
            Listing listing = all.next();
            ThreadState thread = listing.state.thread;
            if (listing.isGone()) {
                // A thread's frame refers to its last connection, so dead ones could otherwise keep each other alive.
                listing.state.thread = null;
                all.remove();
                listed.decrementAndGet();
            } else if (thread != null) {
                ThreadTable.letGoIfDead(thread);
            }
        }
    }

    public long bytes() {
        return (long) listed.get() * LISTING_BYTES;
    }
}
