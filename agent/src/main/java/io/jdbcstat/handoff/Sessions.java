package io.jdbcstat.handoff;

import io.jdbcstat.snapshot.BorrowTimeout;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The open connections and the pools. Any thread may add or read; an entry goes with its connection or source. */
public final class Sessions {
    /** Refers weakly to the application's object, and strongly to our view of it. */
    private static final class Listing<T> extends WeakReference<Object> {
        final T view;

        Listing(Object subject, T view) {
            super(subject);
            this.view = view;
        }
    }

    private static final int MAX_LISTED = 10_000;
    private static final int LISTING_BYTES = 300;

    private final ConcurrentLinkedQueue<Listing<Session>> sessions = new ConcurrentLinkedQueue<>();
    private final ConcurrentLinkedQueue<Listing<Pool>> pools = new ConcurrentLinkedQueue<>();
    private final AtomicInteger listed = new AtomicInteger();
    private final AtomicInteger listedPools = new AtomicInteger();

    public volatile @Nullable BorrowTimeout lastBorrowTimeout;

    /** Past the limit a connection still works and counts; it is offered again when it next makes a statement. */
    public void list(Object connection, Session session) {
        if (!session.listed && listed.get() < MAX_LISTED) {
            session.listed = true;
            listed.incrementAndGet();
            sessions.add(new Listing<>(connection, session));
        }
    }

    /** Some applications make a data source for each request. Past the limit one still counts. */
    public void list(Object dataSource, Pool pool) {
        if (listedPools.get() < MAX_LISTED) {
            listedPools.incrementAndGet();
            pools.add(new Listing<>(dataSource, pool));
        }
    }

    public List<Session> open() {
        List<Session> open = new ArrayList<>();
        for (Listing<Session> listing : sessions) {
            if (!isGone(listing)) {
                open.add(listing.view);
            }
        }
        return open;
    }

    public List<Pool> pools() {
        List<Pool> live = new ArrayList<>();
        for (Listing<Pool> listing : pools) {
            if (!listing.refersTo(null)) {
                live.add(listing.view);
            }
        }
        return live;
    }

    /** Aggregator only. */
    public void prune() {
        for (Iterator<Listing<Session>> all = sessions.iterator(); all.hasNext(); ) {
            Listing<Session> listing = all.next();
            if (isGone(listing)) {
                // A thread refers to its last session, so dead ones could otherwise keep each other alive.
                listing.view.worker = null;
                all.remove();
                listed.decrementAndGet();
            }
        }
        for (Iterator<Listing<Pool>> all = pools.iterator(); all.hasNext(); ) {
            if (all.next().refersTo(null)) {
                all.remove();
                listedPools.decrementAndGet();
            }
        }
    }

    public long bytes() {
        return (long) (listed.get() + listedPools.get()) * LISTING_BYTES;
    }

    private static boolean isGone(Listing<Session> listing) {
        return listing.view.closed || listing.refersTo(null);
    }
}
