package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.table.MinuteWindows;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Stripe;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.statement.HandleCache;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** The tables' only writer. Its duty cycle drains the queues, looks at the connections and answers commands. */
public final class Aggregator implements Agent {
    /** Bounded, so that a busy queue cannot starve the others, the clock or a waiting reader. */
    private static final int PARCELS_AT_ONCE = 128;

    private static final int MAX_COMMANDS = 64;
    private static final long MILLIS = 1_000_000;
    /** Its own memory is cold when it wakes, so it lets parcels gather for this long unless a queue fills. */
    private static final long DRAIN_NANOS = 450 * MILLIS;

    private static final long TIDY_NANOS = 950 * MILLIS;

    final Channel channel;
    final JdbcProbe probe;
    final Origin origin;
    final Tables tables;
    final MinuteWindows windows;
    final Paths paths;
    final Findings findings;
    final ActivityView activity;
    final Timelines timelines;
    final IncidentWatcher incidents;
    final PoolIntake pools;
    final ConnectionWatcher watcher;
    final SlowLogQueue slowLog;

    final ClosedMinutes minutes;
    private final LongCalls longCalls;
    private final Intake intake;
    private final TallyCollector tallies;
    private final MpscAtomicArrayQueue<Runnable> commands = new MpscAtomicArrayQueue<>(MAX_COMMANDS);

    private volatile @Nullable Thread thread;
    private long now;
    private long lookedAt;
    private long drainedAt;
    private long tidiedAt;
    private boolean backlog;

    private boolean evicted;

    /** {@code isJdbcClass} tells, by name, the classes of drivers and wrappers from the application's. */
    public Aggregator(Channel channel, JdbcProbe probe, Predicate<String> isJdbcClass, Origin origin) {
        Settings settings = channel.status().policy.settings;
        ConnectionTable connections = probe.connections().table();
        this.channel = channel;
        this.probe = probe;
        this.origin = origin;
        now = channel.clock().nanoTime();
        lookedAt = now;
        drainedAt = now;
        tidiedAt = now;
        tables = new Tables(HeapRoom.tableRows(settings.max()), channel.clock().epochMillis());
        channel.status().aggregatorSeenAt = now;
        windows = new MinuteWindows(tables, tables.nowMs, now);
        paths = new Paths(new Frames(isJdbcClass, settings.wrappers()), tables.paths, channel);
        findings = new Findings(tables);
        activity = new ActivityView(channel, connections, probe.threads(), paths);
        timelines = new Timelines(tables, findings);
        incidents = new IncidentWatcher(channel, activity, tables, paths);
        pools = new PoolIntake(tables, paths, findings, activity, incidents);
        watcher = new ConnectionWatcher(channel.status(), connections, tables, paths, findings, incidents);
        slowLog = new SlowLogQueue(settings.slowLog() != null);

        StatementIntake statements =
                new StatementIntake(channel.status(), tables, probe.handles(), paths, findings, slowLog);
        intake = new Intake(tables, statements, pools, timelines);
        tallies = new TallyCollector(channel.tallies(), tables, statements);
        longCalls = new LongCalls(channel.status(), probe, tables, statements);
        minutes = new ClosedMinutes(this);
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
        boolean ticked = now - lookedAt >= watcher.periodNanos(now);
        if (!ticked || backlog || now - drainedAt >= DRAIN_NANOS) {
            drain();
        }
        if (ticked) {
            tick();
        }
        Runnable command = commands.relaxedPoll();
        if (command != null) {
            command.run();
        }
        return backlog || command != null ? 1 : 0;
    }

    private void drain() {
        drainedAt = now;
        backlog = false;
        for (int i = 0; i < channel.queues().stripeCount(); i++) {
            backlog |= drain(channel.queues().stripe(i), PARCELS_AT_ONCE) == PARCELS_AT_ONCE;
        }
        if (!backlog) {
            channel.stacks().noteAllRead(now);
        }
        if (evicted || probe.handles().needsSweep()) {
            sweepHandles();
        }
    }

    private void tick() {
        lookedAt = now;
        if (channel.status().policy.off) {
            incidents.log.cutShort();
        } else {
            watcher.look(now);
        }
        if (isMinuteOver()) {
            catchUp();
        }
        if (now - tidiedAt >= TIDY_NANOS) {
            tidy();
        }
    }

    /** Sleeps until the next look is due, a queue fills or a command comes. */
    public void idle(int work) {
        if (work == 0) {
            channel.queues().noteSleeping(thread);
            new SleepingIdleStrategy(sleepNanos()).idle();
            channel.queues().noteSleeping(null);
        }
    }

    /** How long {@link #idle} sleeps if nothing wakes it. */
    public long sleepNanos() {
        return Math.max(MILLIS, lookedAt + watcher.periodNanos(now) - now);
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

    /** Brings the tables up to date with every execution, commit and borrow that has ended, and with the clock. */
    void catchUp() {
        keepTime();
        readAll();
        timelines.flush(now);
        longCalls.count(now);
        if (!channel.status().policy.off) {
            incidents.catchUp(now);
        }
        evictIfFull();
        if (channel.status().skippedOutsideRequests.take()) {
            tables.none().markEstimated();
        }
        if (channel.status().missedAnywhere.take()) {
            tables.markAllEstimated();
        }
        if (isMinuteOver()) {
            closeMinute();
        }
    }

    /** Turning recording on or off ends it too, so that history knows which time was watched. */
    private boolean isMinuteOver() {
        return windows.isDue(tables.nowMs) || minutes.isBlind() != channel.status().policy.off;
    }

    /** After rows were removed between two minutes: the past of the calls that still run belongs to no later one. */
    void relendLongCalls() {
        longCalls.count(now);
        tables.closeMinute();
    }

    /** Ends the minute, also before its time. Call it after catching up. */
    void closeMinute() {
        try {
            minutes.close(now);
        } finally {
            windows.roll(tables.nowMs, now);
        }
    }

    /** The running minute so far. Call it after catching up. */
    Snapshot openMinute() {
        return minutes.open(now);
    }

    /** Reads the parcels that threads still hold, after all that they have queued before them, and then the tallies. */
    private void readAll() {
        List<Parcel> unqueued = probe.threads().unreadParcels();
        drainWhatIsQueued();
        for (Parcel parcel : unqueued) {
            read(parcel);
        }
        tallies.collect(now);
        evictIfFull();
        drainedAt = now;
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
            read(parcel);
        }
        return taken;
    }

    private void read(Parcel parcel) {
        intake.read(parcel, now);
        evictIfFull();
    }

    void evictIfFull() {
        evicted |= tables.evictIfFull();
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
        if (handles.overflowed().take()) {
            // New texts have counted as <other>, and a row that the cache had forgotten looked new.
            for (StatementRow row : tables.statements.rows()) {
                if (handles.find(Keys.ofStatement(row.key)) == null && !row.key.equals(StatementKey.OTHER)) {
                    row.markEstimated();
                }
            }
        }
        handles.sweep(newBytes);
        probe.contexts().sweep(false);
        findings.forgetRowless();
        timelines.forgetRowless();
    }

    private void keepTime() {
        now = channel.clock().nanoTime();
        tables.nowMs = channel.clock().epochMillis();
    }

    private void tidy() {
        tidiedAt = now;
        channel.status().aggregatorSeenAt = now;
        readAll();
        timelines.expire(now);
        probe.threads().sweep();
        probe.connections().table().sweep();
        for (int i = 0; i < channel.queues().stripeCount(); i++) {
            for (Parcel stranded : channel.queues().stripe(i).replaceIfStuck(now)) {
                read(stranded);
            }
        }
    }
}
