package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.BorrowDetail;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.Topic;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.record.probe.state.Borrow;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.DataSourceState;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.record.probe.state.Loan;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.Visit;
import io.jdbcstat.record.probe.statement.Contexts;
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
        Contexts contexts,
        Stacks stacks) {
    private static final long TIMEOUT_LOOK_GAP_NANOS = 1_000_000_000;

    /** After this many, only the aggregator's slower look can raise the alarm of a leak. */
    private static final int MAX_FALSE_ALARMS = 8;

    public Borrow before(Object dataSource) {
        ThreadState thread = threads.current();
        thread.beforeSql();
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
        Visit visit = borrow.thread.visit();
        if (visit.request != null && borrow.counts) {
            visit.insidePool = inside;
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
        Loan held = thread.heldLoan();
        Context context = enterContext(thread, pool, held);
        StatementHandle heldAfter = held == null ? null : examineHeld(thread, held, pool);
        outbox.keepUp(thread, status.policy);
        int stackWeight = followed && thread.nextChance() < context.stackChance ? stacks.grant(thread, context) : 0;
        CallStack stack = stackWeight != 0 ? new CallStack(stackWeight) : null;
        if (physical != null && state != ConnectionState.IGNORED) {
            connections.table().list(physical, state);
            state.usedBy(thread);
            if (!state.inTransaction) {
                state.idleSince = now;
                state.context = null;
            }
        }
        if (followed) {
            CallStack kept = stack == null && pool.watchesThisBorrow() ? new CallStack(0) : stack;
            state.loan = new Loan(state, context, now, thread, held, kept);
            thread.loan = state.loan;
            if (state.pool != pool) {
                state.pool = pool;
            }
            if (connection != physical && connection instanceof ConnectionFields wrapper && borrow.source.knownPool) {
                remember(wrapper, state);
            }
        }
        Topic topic =
                stack == null && heldAfter == null ? context : new BorrowDetail(context, stack, heldAfter, List.of());
        outbox.record(thread, Event.BORROW, pool, topic, 0, now - borrow.since, 0);
    }

    /** A thread's first loan begins a unit of work. */
    private Context enterContext(ThreadState thread, Pool pool, @Nullable Loan held) {
        thread.previous = held == null ? 0 : thread.previous;
        Context context = contexts.of(thread, pool, thread.where(0));
        thread.previous = context.subjectHash;
        return context;
    }

    /**
     * A thread that borrows while it holds a connection of the same pool is nesting, or has leaked that one.
     *
     * @return the last statement on the one that its request holds; null if it holds none
     */
    private static @Nullable StatementHandle examineHeld(ThreadState thread, Loan latest, Pool pool) {
        for (Loan held = latest; held != null; held = Loan.firstOut(held.earlier)) {
            if (held.context.pool() != pool) {
                continue;
            }
            if (pool.falseAlarms.get() < MAX_FALSE_ALARMS) {
                held.suspect();
            }
            if (held.request != null && held.request == thread.visit().request) {
                Context last = held.connection.context;
                return last != null ? last.statement() : StatementHandle.unknown(Database.UNKNOWN);
            }
        }
        return null;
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
        borrow.pool = pool;
        // Here and now, while this thread still waits and before the holders give up too.
        List<Sighting> sightings =
                timeout && isTimeToLook(source, now) ? connections.table().look(threads, now, false) : List.of();
        Loan held = thread.heldLoan();
        Context context = enterContext(thread, pool, held);
        CallStack stack = !sightings.isEmpty() || context.path.isEmpty() ? stacks.evidence() : null;
        BorrowDetail detail =
                new BorrowDetail(context, stack, held == null ? null : examineHeld(thread, held, pool), sightings);
        int header = Event.BORROW | Event.FAILED | (timeout ? Event.TIMED_OUT : 0);
        Tally tally = outbox.record(thread, header, pool, detail, 0, now - borrow.since, 0);
        if (tally != null && timeout) {
            tally.add(thread.stripe, Tally.THIRD, 1);
        }
        outbox.send(thread);
        outbox.queues().wakeAggregator();
    }

    /** Once a second, and not while a stalled aggregator would let such lists pile up. */
    private boolean isTimeToLook(DataSourceState source, long now) {
        long last = source.lastTimeout.get();
        return (last == 0 || now - last >= TIMEOUT_LOOK_GAP_NANOS)
                && now - status.aggregatorSeenAt < 5 * TIMEOUT_LOOK_GAP_NANOS
                && source.lastTimeout.compareAndSet(last, now);
    }

    /** {@code fields}: of the wrapper, if it has any. */
    public void release(Object wrapper, @Nullable ConnectionFields fields) {
        Loan loan = fields != null && fields.jdbcstat$state() instanceof Loan own ? own : loanBehind(wrapper);
        if (loan == null || !loan.isOut()) {
            return;
        }
        loan.end();
        ConnectionState state = loan.connection;
        if (state.state == ConnectionState.BETWEEN_ROWS) {
            state.state = ConnectionState.IDLE;
        }
        if (status.policy.off) {
            return;
        }
        ThreadState thread = threads.at(state);
        Context context = loan.context;
        long nanos = clock.nanoTime() - loan.since;
        // A stack that was kept in case of a leak is worth reading only for a long hold.
        CallStack stack = loan.stack;
        boolean tells = stack != null && (stack.weight > 0 || nanos >= context.stackNanos);
        Topic topic = tells ? new BorrowDetail(context, stack, null, List.of()) : context;
        outbox.record(thread, Event.RETURN, context.subject, topic, 0, nanos, 0);
        outbox.sendIfShortLived(thread);
    }

    private @Nullable Loan loanBehind(Object wrapper) {
        Object physical = connections.physical(wrapper);
        ConnectionState state = physical == null ? null : connections.existingState(physical);
        Loan loan = state == null ? null : state.loan;
        return loan != null ? loan : routes.loanOf(wrapper);
    }
}
