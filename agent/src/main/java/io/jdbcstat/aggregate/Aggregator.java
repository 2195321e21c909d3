package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.MinuteWindows;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.event.queue.Stripe;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.statement.HandleCache;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** The tables' only writer. Its duty cycle drains the queues, keeps time, steers the rates and answers commands. */
public final class Aggregator implements Agent {
    /** Bounded, so that a busy queue cannot starve the others, the clock or a waiting reader. */
    private static final int PARCELS_AT_ONCE = 128;

    private static final int MAX_COMMANDS = 64;
    private static final long MILLIS = 1_000_000;
    private static final long WINDOW_NANOS = Clock.SLOW_PERIOD_NANOS * 9 / 10;

    /** How long an event may stay with a thread that sends no more. */
    private static final long UNQUEUED_NANOS = 200 * MILLIS;

    private static final long TIDY_NANOS = 1000 * MILLIS;

    /** The sleep while no statement is busy: as long as still lets one be thinned within 200 ms. */
    private static final long CALM_NANOS = 80 * MILLIS;

    /** After this long without work it sleeps for as long again, or until the next parcel. */
    private static final long DORMANT_NANOS = 500 * MILLIS;

    final Channel channel;
    final JdbcProbe probe;
    final Tables tables;
    final MinuteWindows windows;
    final Paths paths;
    final Findings findings;
    final ActivityView activity;
    final Timelines timelines;
    final PoolIntake pools;
    final ConnectionWatcher watcher;
    final SlowLogQueue slowLog;

    private final RateController rates;
    private final Intake intake;
    private final TallyCollector tallies;
    private final MpscAtomicArrayQueue<Runnable> commands = new MpscAtomicArrayQueue<>(MAX_COMMANDS);

    private volatile @Nullable Thread thread;
    private long now;
    private long windowStart;
    private long unqueuedReadAt;
    private long tidiedAt;
    private long workedAt;
    private boolean evicted;

    /** {@code isJdbcClass} tells, by name, the classes of drivers and wrappers from the application's. */
    public Aggregator(Channel channel, JdbcProbe probe, Predicate<String> isJdbcClass) {
        Settings settings = channel.status().policy.settings;
        ConnectionTable connections = probe.connections().table();
        this.channel = channel;
        this.probe = probe;
        now = channel.clock().nanoTime();
        windowStart = now;
        unqueuedReadAt = now;
        tidiedAt = now;
        workedAt = now;
        tables = new Tables(HeapRoom.tableRows(settings.max()), channel.clock().epochMillis());
        windows = new MinuteWindows(tables, tables.nowMs, now);
        paths = new Paths(new Frames(isJdbcClass, settings.wrappers()), tables.paths, channel);
        findings = new Findings(tables);
        activity = new ActivityView(channel, connections, probe.threads(), paths);
        timelines = new Timelines(
                tables, findings, paths, channel.status(), probe.handles().other());
        pools = new PoolIntake(tables, paths, findings, activity);
        watcher = new ConnectionWatcher(connections, tables, paths, findings);
        slowLog = new SlowLogQueue(settings.slowLog() != null);
        rates = new RateController(channel.tallies());
        StatementIntake statements = new StatementIntake(tables, probe.handles(), paths, findings, rates, slowLog);
        intake = new Intake(tables, statements, pools, timelines);
        tallies = new TallyCollector(channel.tallies(), tables, statements, rates);
    }

    @Override
    public String roleName() {
        return "jdbcstat-aggregator";
    }

    @Override
    public void onStart() {
        thread = Thread.currentThread();
    }

    /** Returns 0 when the queues are short: chasing a producer slot by slot would slow it down. */
    @Override
    public int doWork() {
        keepTime();
        boolean backlog = false;
        for (int i = 0; i < channel.queues().stripeCount(); i++) {
            backlog |= drain(channel.queues().stripe(i), PARCELS_AT_ONCE) == PARCELS_AT_ONCE;
        }
        if (!backlog) {
            channel.queues().relax();
            channel.stacks().noteAllRead(now);
        }
        if (evicted || probe.handles().needsSweep()) {
            sweepHandles();
        }
        if (now - windowStart >= WINDOW_NANOS) {
            endWindow();
        }
        Runnable command = commands.relaxedPoll();
        if (command != null) {
            command.run();
        }
        return backlog || command != null ? 1 : 0;
    }

    /** Sleeps until the next tick is due, a queue fills or a command comes. */
    public void idle(int work) {
        if (work == 0) {
            long nanos = sleepNanos();
            channel.queues().noteSleeping(thread, nanos == DORMANT_NANOS);
            new SleepingIdleStrategy(nanos).idle();
            channel.queues().noteSleeping(null, false);
        }
    }

    /** How long {@link #idle} sleeps if nothing wakes it. */
    public long sleepNanos() {
        if (rates.needsFastTicks()) {
            return Clock.FAST_PERIOD_NANOS;
        }
        if (rates.isAlert()) {
            return Clock.SLOW_PERIOD_NANOS;
        }
        return now - workedAt < DORMANT_NANOS ? CALM_NANOS : DORMANT_NANOS;
    }

    /** Queues a command and wakes the thread; on that thread, runs it. False if too many are waiting. */
    boolean submit(Runnable command) {
        if (Thread.currentThread().equals(thread)) {
            command.run();
            return true;
        }
        boolean queued = commands.offer(command);
        LockSupport.unpark(thread);
        return queued;
    }

    String describeThread() {
        Thread known = thread;
        return known == null ? "not started" : known.getState().toString().toLowerCase(Locale.ROOT);
    }

    /** Brings the tables up to date with every execution, commit and borrow that has ended. */
    void catchUp() {
        keepTime();
        readUnqueued(true);
        collectTallies();
        watcher.addEarlyWaits();
        Status status = channel.status();
        if (status.missedWhileOff.getAndSet(false)) {
            tables.markAllEstimated();
        }
        if (status.missedRequest.getAndSet(false)) {
            for (EndpointRow row : tables.allEndpoints()) {
                row.markEstimated();
                // How much is missing is unknown; this says that the counts are no longer sure.
                row.totals.add(Figure.CALLS_VARIANCE, 1);
            }
        }
    }

    /** Reads the parcels that threads still hold, after all that they have queued before them. */
    private void readUnqueued(boolean alsoInRequests) {
        List<Parcel> unqueued = new ArrayList<>();
        for (ThreadState state : probe.threads().all()) {
            Parcel parcel = state.unqueued();
            // A request that is under way will send its own, unless it is slow or its queue was full.
            if (parcel != null
                    && !parcel.isRead()
                    && (alsoInRequests || !state.isEarlyInRequest(now, UNQUEUED_NANOS))) {
                unqueued.add(parcel);
            }
        }
        drainWhatIsQueued();
        for (Parcel parcel : unqueued) {
            read(parcel);
        }
        unqueuedReadAt = now;
    }

    private void drainWhatIsQueued() {
        for (int i = 0; i < channel.queues().stripeCount(); i++) {
            Stripe stripe = channel.queues().stripe(i);
            int size = stripe.size();
            if (drain(stripe, size) < size) {
                // A producer has claimed the next slot and not yet filled it. Nobody waits for that.
                for (Parcel parcel : stripe.written()) {
                    read(parcel);
                }
            }
        }
    }

    private int drain(Stripe stripe, int limit) {
        int taken = 0;
        for (; taken < limit; taken++) {
            Parcel parcel = stripe.poll();
            if (parcel == null) {
                break;
            }
            intake.prefetch(parcel);
            read(parcel);
        }
        return taken;
    }

    private void read(Parcel parcel) {
        intake.read(parcel, now);
        evictIfFull();
        workedAt = now;
    }

    void evictIfFull() {
        evicted |= tables.evictIfFull();
    }

    private void collectTallies() {
        if (tallies.collect(now)) {
            evictIfFull();
            workedAt = now;
        }
    }

    /** Frees the texts of statements that have no row, or have lost it. */
    private void sweepHandles() {
        HandleCache handles = probe.handles();
        long bytes = handles.newBytes().get();
        drainWhatIsQueued();
        forgetRowless(bytes);
    }

    /** @param newBytes what the cache had charged when the queues were last emptied */
    void forgetRowless(long newBytes) {
        HandleCache handles = probe.handles();
        evicted = false;
        if (handles.overflowed().getAndSet(false)) {
            // New texts have counted as <other>, and a row that the cache had forgotten looked new.
            for (StatementRow row : tables.statements.rows()) {
                if (handles.find(Keys.ofStatement(row.key)) == null && !row.key.equals(StatementKey.OTHER)) {
                    row.markEstimated(0);
                }
            }
        }
        handles.sweep(newBytes);
        findings.forgetRowless();
        timelines.forgetRowless();
    }

    private void keepTime() {
        Clock clock = channel.clock();
        now = clock.nanoTime();
        tables.nowMs = clock.epochMillis();
        if (now - clock.coarseNanos >= Clock.FAST_PERIOD_NANOS) {
            clock.advance(now);
        }
    }

    private void endWindow() {
        double elapsed = (double) (now - windowStart);
        windowStart = now;
        Policy policy = channel.status().policy;
        if (now - unqueuedReadAt >= UNQUEUED_NANOS) {
            readUnqueued(false);
        } else {
            // The tallies are up to date, and so must be the samples that stand for what they counted.
            drainWhatIsQueued();
        }
        collectTallies();
        rates.endWindow(policy.auto, elapsed / 1e9, now);
        if (!policy.off) {
            watcher.windowEnded(elapsed / MILLIS, now);
            workedAt = watcher.sawWork() ? now : workedAt;
        }
        if (windows.isDue(tables.nowMs)) {
            catchUp();
            windows.roll(tables.nowMs, now);
        }
        if (now - tidiedAt >= TIDY_NANOS) {
            tidiedAt = now;
            tidy();
        }
    }

    private void tidy() {
        timelines.expire(probe.threads(), now);
        probe.threads().sweep();
        probe.connections().table().sweep();
        for (int i = 0; i < channel.queues().stripeCount(); i++) {
            for (Parcel stranded : channel.queues().stripe(i).replaceIfStuck(now)) {
                read(stranded);
            }
        }
    }
}
