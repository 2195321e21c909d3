package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Event;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.SampleQueues;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.handoff.Stripe;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.table.MinuteWindows;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** The table's only writer. Its duty cycle drains the queues, keeps time, steers the rates and answers commands. */
public final class Aggregator implements Agent {
    /** Bounded, so that a busy stripe cannot starve the others, the clock or a waiting reader. */
    private static final int BATCH = 1024;

    private static final int MAX_COMMANDS = 64;
    private static final int ROWS_PER_BREATH = 64;
    private static final int ROUNDS_PER_BREATH = 4;
    private static final long WINDOW_NANOS = Ticker.SLOW_PERIOD_NANOS * 9 / 10;
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long PRODUCER_WAIT_NANOS = 100_000;

    /** The sleep after a second without a sample: as long as still lets a statement be thinned within 200 ms. */
    private static final long DORMANT_NANOS = 75_000_000;

    private static final int WINDOWS_TO_DORMANT = 25;

    /** About what the probe budget buys in a second. */
    private static final int PROBES_PER_SECOND = 200;

    private static final int MIN_FAIR_PROBES = 4;

    final Shared shared;
    final Entries entries;
    final MinuteWindows windows;
    final SlowLogQueue slowLog;

    private final OpenFetches openFetches = new OpenFetches();
    private final RateController rates = new RateController();
    private final MpscAtomicArrayQueue<Runnable> commands = new MpscAtomicArrayQueue<>(MAX_COMMANDS);
    private final Intake intake;
    private final WaitSampler waitSampler;

    private volatile @Nullable Thread thread;
    private long windowStart;
    private long secondStart;
    private long emptyWindows;

    /** Run between the rows of a long walk. It evicts nothing, so the walk sees each execution once. */
    final Runnable breather = new Runnable() {
        private int rows;

        @Override
        public void run() {
            if (++rows % ROWS_PER_BREATH == 0) {
                for (int round = 0; round < ROUNDS_PER_BREATH && drain(false); round++) {
                    keepTime();
                }
                keepTime();
            }
        }
    };

    public Aggregator(Shared shared) {
        this.shared = shared;
        entries = new Entries(shared);
        slowLog = new SlowLogQueue(shared.switchboard().policy.settings.slowLog() != null);
        intake = new Intake(shared, entries, openFetches, slowLog);
        waitSampler = new WaitSampler(shared.sessions());
        windowStart = shared.ticker().nanoTime();
        secondStart = windowStart;
        windows = new MinuteWindows(entries.table, shared.ticker().epochMillis(), windowStart);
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
        boolean backlog = drain(true);
        if (!backlog) {
            relievePressure();
        }
        long now = keepTime();
        if (now - windowStart >= WINDOW_NANOS) {
            endWindow(now);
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
            shared.queues().sleeper = thread;
            new SleepingIdleStrategy(sleepNanos()).idle();
            shared.queues().sleeper = null;
        }
    }

    /** Loads what the first sample needs, which a starved aggregator would take long over. Any thread. */
    public static void warmUp() {
        Entry entry = new Entry(Series.Kind.STATEMENT, StatementKey.OTHER, "", 0);
        entry.addSample(1, 1);
        entry.addCallPath(List.of(""), 1, 1);
        entry.retire(null);
    }

    /** How long {@link #idle} sleeps if nothing wakes it. */
    public long sleepNanos() {
        if (rates.needsFastTicks()) {
            return Ticker.FAST_PERIOD_NANOS;
        }
        return emptyWindows < WINDOWS_TO_DORMANT ? Ticker.SLOW_PERIOD_NANOS : DORMANT_NANOS;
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

    /** Brings the table up to date with every execution that has ended. */
    void catchUp() {
        SampleQueues queues = shared.queues();
        for (int i = 0; i < queues.stripeCount(); i++) {
            Stripe stripe = queues.stripe(i);
            for (int left = stripe.size(); left > 0; ) {
                int taken = drain(stripe, Math.min(left, BATCH), true);
                left -= taken;
                if (taken == 0) {
                    // A producer has claimed the next slot and not yet filled it.
                    left = rescue(stripe, keepTime()) ? 0 : left;
                    LockSupport.parkNanos(PRODUCER_WAIT_NANOS);
                }
            }
        }
        openFetches.collectAll();
        shared.tallies().forEach(intake.settle);
        entries.creditUsage();
        entries.evictIfFull();
        noteMisses();
    }

    /** Returns whether some stripe has more. */
    private boolean drain(boolean mayEvict) {
        boolean backlog = false;
        for (int i = 0; i < shared.queues().stripeCount(); i++) {
            backlog |= drain(shared.queues().stripe(i), BATCH, mayEvict) == BATCH;
        }
        return backlog;
    }

    private int drain(Stripe stripe, int limit, boolean mayEvict) {
        int taken = 0;
        for (; taken < limit; taken++) {
            Event event = stripe.poll();
            if (event == null) {
                break;
            }
            intake.accept(event);
        }
        if (mayEvict) {
            entries.evictIfFull();
        }
        return taken;
    }

    private boolean rescue(Stripe stripe, long now) {
        Iterable<Event> stranded = stripe.replaceIfStuck(now);
        if (stranded == null) {
            return false;
        }
        for (Event event : stranded) {
            intake.accept(event);
        }
        shared.queues().countDropped(stripe.abandoned());
        return true;
    }

    private void relievePressure() {
        int pressure = shared.queues().pressure;
        if (pressure == SampleQueues.FULL) {
            // First, or the next sample would carry all that was counted meanwhile on its single duration.
            shared.tallies().forEach(intake.settle);
        }
        if (pressure != SampleQueues.RELAXED) {
            shared.queues().pressure = SampleQueues.RELAXED;
        }
    }

    private long keepTime() {
        Ticker ticker = shared.ticker();
        long now = ticker.nanoTime();
        if (now - ticker.coarseNanos >= Ticker.FAST_PERIOD_NANOS) {
            ticker.advance(now);
        }
        return now;
    }

    private void endWindow(long now) {
        long elapsed = now - windowStart;
        windowStart = now;
        Policy policy = shared.switchboard().policy;
        shared.tallies().forEach(intake.countProgress);
        entries.creditUsage();
        emptyWindows = entries.active.isEmpty() ? emptyWindows + 1 : 0;
        if (rates.adjust(entries.active, policy.auto, (double) elapsed / SECOND_NANOS, now)) {
            shared.tallies().forEach(intake.settle);
        }
        openFetches.nextRound();
        shared.budget().earn(elapsed);
        if (!policy.off) {
            waitSampler.windowEnded(elapsed / 1e6, now);
        }
        long nowMs = shared.ticker().epochMillis();
        if (windows.isDue(nowMs)) {
            catchUp();
            windows.roll(nowMs, now, breather);
            entries.table.compactStacks();
        }
        if (now - secondStart >= SECOND_NANOS) {
            secondStart = now;
            endSecond(now);
        }
    }

    private void endSecond(long now) {
        List<Entry> all = entries.all();
        int probed = 1;
        for (Entry entry : all) {
            probed += entry.series != null && entry.series.probes.asked > 0 ? 1 : 0;
        }
        int fair = Math.max(MIN_FAIR_PROBES, PROBES_PER_SECOND / probed);
        for (Entry entry : all) {
            if (entry.series != null) {
                entry.series.probes.rebalance(fair);
                entry.series.outlierProbes.rebalance(fair);
                RateController.relax(entry, now);
            }
        }
        shared.tallies().expire(now, intake.settle);
        shared.sessions().prune();
        shared.queues().forgiveIfEmpty();
        for (int i = 0; i < shared.queues().stripeCount(); i++) {
            rescue(shared.queues().stripe(i), now);
        }
    }

    /** We cannot tell which statements ran while recording was off, so none of the rows is exact. */
    private void noteMisses() {
        if (shared.switchboard().missedWhileOff) {
            shared.switchboard().missedWhileOff = false;
            for (Entry entry : entries.all()) {
                entry.markEstimated(0);
            }
        }
    }
}
