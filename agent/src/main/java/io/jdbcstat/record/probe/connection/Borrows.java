package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Returned;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.record.probe.state.Borrow;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.DataSourceState;
import io.jdbcstat.record.probe.state.Draws;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.record.probe.state.Loan;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Request;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.stack.CallStack;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures waits for a pool and how long its connections are held. Of nested {@code getConnection} calls the outermost
 * counts, unless a known pool is inside it.
 */
@SuppressWarnings("ReferenceEquality")
public record Borrows(
        Status status,
        Clock clock,
        ThreadTable threads,
        Connections connections,
        DataSources sources,
        Routes routes,
        Outbox outbox,
        Stacks stacks) {
    private static final long TIMEOUT_LOOK_GAP_NANOS = 1_000_000_000;

    public Borrow before(Object dataSource) {
        ThreadState thread = threads.current();
        Borrow last = thread.borrow;
        DataSourceState source =
                last != null && last.source.refersTo(dataSource) ? last.source : sources.of(dataSource);
        Borrow borrow = Borrow.claim(thread, source);
        if (borrow.source != source) {
            borrow.source = source;
            borrow.pool = null;
        }
        borrow.opened = false;
        borrow.counts = !status.policy.off;
        for (Borrow outer = borrow.outer; outer != null; outer = outer.outer) {
            if (source.knownPool && !outer.source.knownPool) {
                outer.counts = false;
            } else {
                borrow.counts = false;
            }
        }
        if (borrow.counts) {
            if (borrow.pool == null) {
                borrow.pool = sources.poolIfKnown(dataSource, source);
            }
            borrow.since = clock.nanoTime();
            noteInsidePool(borrow, source.knownPool);
        }
        return borrow;
    }

    private static void noteInsidePool(Borrow borrow, boolean inside) {
        Request request = borrow.thread.request;
        if (request != null && borrow.counts) {
            request.insidePool = inside;
        }
    }

    public void after(Borrow borrow, Object dataSource, @Nullable Object connection, @Nullable Throwable failure) {
        noteInsidePool(borrow, false);
        Borrow outer = borrow.outer;
        // The walk is spared where a known pool has already settled the matter.
        if (outer != null
                && connection != null
                && !borrow.source.knownPool
                && !lends(borrow, connection, connections.physical(connection))) {
            outer.opened = true;
        }
        if (borrow.counts && failure != null) {
            failed(borrow, dataSource, failure);
        } else if (borrow.counts && connection != null) {
            // Whatever it opened is open by now.
            borrow.open = false;
            lent(borrow, dataSource, connection);
        }
    }

    private void lent(Borrow borrow, Object dataSource, Object connection) {
        long now = clock.nanoTime();
        Object physical = connections.physical(connection);
        if (!lends(borrow, connection, physical)) {
            return;
        }
        ThreadState thread = borrow.thread;
        Pool pool = borrow.pool != null ? borrow.pool : sources.poolOf(dataSource, borrow.source);
        ConnectionState state = physical == null ? ConnectionState.IGNORED : connections.stateToLend(physical);
        boolean followed = state != ConnectionState.IGNORED;
        if (followed && !borrow.source.plain) {
            if (borrow.source.shares && state.loan != null) {
                // The transaction's own connection again: nothing left the pool.
                return;
            }
            followed = examine(borrow.source, connection, state);
        }
        if (thread.loans == 0) {
            thread.previous = 0;
        }
        int context = thread.enterContext(pool);
        int weight = Draws.stackWeight(pool, (int) thread.nextRandom());
        CallStack stack =
                followed ? stacks.take(thread, pool, context, stacks.isNew(thread, pool, context), weight) : null;
        if (physical != null && state != ConnectionState.IGNORED) {
            connections.table().list(physical, state);
            state.usedBy(thread);
            if (!state.inTransaction) {
                state.idleSince = now;
                state.statement = null;
            }
        }
        if (followed) {
            hold(thread, state, pool, now, stack == null && pool.watchedForLeaks ? new CallStack(0) : stack);
            if (connection != physical && connection instanceof ConnectionFields wrapper && borrow.source.knownPool) {
                remember(wrapper, state);
            }
        }
        Borrowed.Outcome outcome = followed ? Borrowed.Outcome.LENT : Borrowed.Outcome.LENT_UNFOLLOWED;
        if (outbox.hasRoom(thread)) {
            outbox.add(thread, new Borrowed(pool, outcome, now - borrow.since, context, stack, List.of()));
        } else {
            outbox.countInstead(thread, pool, Pool.WAITS);
        }
    }

    /** Returns whether the connection's return will be seen. If not, it would show as held for ever. */
    private boolean examine(DataSourceState source, Object connection, ConnectionState state) {
        boolean proxy = connection instanceof Proxy;
        boolean routed = routes.noteLent(connection, state);
        if (!proxy && !routed && !source.shares) {
            source.plain = true;
        }
        return source.reportsReturns || !proxy;
    }

    /** A source that is on no list shows itself a pool by its name, or by wrapping a connection that was open before. */
    private static boolean lends(Borrow borrow, Object connection, @Nullable Object physical) {
        DataSourceState source = borrow.source;
        return source.knownPool
                || source.calledPool
                || source.pool.get() != null
                || (physical != connection && !borrow.opened);
    }

    private static void hold(
            ThreadState thread, ConnectionState state, Pool pool, long now, @Nullable CallStack stack) {
        thread.loans++;
        state.loan =
                new Loan(state, pool, now, thread, ++thread.borrows, thread.requestNumber(), thread.endpoint(), stack);
    }

    /** So that its return needs no walk through the wrappers. A connection that has a state of its own keeps it. */
    private static void remember(ConnectionFields wrapper, ConnectionState state) {
        if (!(wrapper instanceof Proxy) && !(wrapper.jdbcstat$state() instanceof ConnectionState)) {
            wrapper.jdbcstat$state(state.loan);
        }
    }

    private void failed(Borrow borrow, Object dataSource, Throwable failure) {
        DataSourceState source = borrow.source;
        Pool pool = source.knownPool ? sources.poolOf(dataSource, source) : source.pool.get();
        if (pool == null) {
            return;
        }
        ThreadState thread = borrow.thread;
        long now = clock.nanoTime();
        boolean timeout = Failures.isBorrowTimeout(failure);
        if (!outbox.hasReserve(thread)) {
            outbox.countInstead(thread, pool, Pool.WAITS);
            outbox.count(thread, pool, Pool.FAILURES, 1);
            outbox.count(thread, pool, Pool.TIMEOUTS, timeout ? 1 : 0);
            return;
        }
        borrow.pool = pool;
        // Here and now, while this thread still waits and before the holders give up too.
        List<Sighting> sightings =
                timeout && isTimeToLook(source, now) ? connections.table().look(threads, now, false) : List.of();
        int context = thread.enterContext(pool);
        CallStack stack =
                !sightings.isEmpty() || stacks.isNew(thread, pool, context) ? stacks.evidence(pool, context) : null;
        Borrowed.Outcome outcome = timeout ? Borrowed.Outcome.TIMED_OUT : Borrowed.Outcome.FAILED;
        outbox.add(thread, new Borrowed(pool, outcome, now - borrow.since, context, stack, sightings));
        outbox.sendNow(thread);
    }

    /** Once a second, and not while a stalled aggregator would let such lists pile up. */
    private boolean isTimeToLook(DataSourceState source, long now) {
        long last = source.lastTimeout.get();
        return (last == 0 || now - last >= TIMEOUT_LOOK_GAP_NANOS)
                && now - clock.coarseNanos < 5 * TIMEOUT_LOOK_GAP_NANOS
                && source.lastTimeout.compareAndSet(last, now);
    }

    /** {@code fields}: of the wrapper, if it has any. */
    public void release(Object wrapper, @Nullable ConnectionFields fields) {
        Loan loan = fields != null && fields.jdbcstat$state() instanceof Loan own ? own : loanBehind(wrapper);
        if (loan == null || loan.connection().loan != loan) {
            return;
        }
        ConnectionState state = loan.connection();
        state.loan = null;
        if (state.state == ConnectionState.BETWEEN_ROWS) {
            state.state = ConnectionState.IDLE;
        }
        ThreadState thread = threads.at(state);
        thread.loans = Math.max(0, thread.loans - 1);
        if (status.policy.off) {
            return;
        }
        Pool pool = loan.pool();
        if (outbox.hasRoom(thread)) {
            long nanos = clock.nanoTime() - loan.since();
            boolean costly = pool.isCostly(nanos);
            CallStack stack = loan.stack();
            // A stack that was kept in case of a leak is worth reading only for a costly hold.
            outbox.add(
                    thread,
                    new Returned(pool, nanos, costly, stack != null && (costly || stack.weight > 0) ? stack : null));
            outbox.sendIfShortLived(thread);
        } else {
            outbox.countInstead(thread, pool, Pool.HOLDS);
        }
    }

    private @Nullable Loan loanBehind(Object wrapper) {
        Object physical = connections.physical(wrapper);
        ConnectionState state = physical == null ? null : connections.existingState(physical);
        Loan loan = state == null ? null : state.loan;
        return loan != null ? loan : routes.loanOf(wrapper);
    }
}
