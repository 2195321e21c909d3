package io.jdbcstat.publish.background;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.log.Reason;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.thread.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * One delivery on a daemon thread of its own, so that a slow disk delays no other. A step that fails is reported once,
 * until one succeeds, and never ends the thread.
 */
public abstract class Exporter implements Runnable {
    /** The interval of an exporter that has no use for {@link #tick}. */
    protected static final Duration RARELY = Duration.ofDays(365);

    private enum Step {
        BEGIN,
        TICK,
        FINISH
    }

    protected final Log log;
    private final Option option;
    private final Object target;
    private final Duration interval;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private Step step = Step.BEGIN;
    private boolean failing;

    protected Exporter(Option option, Object target, Duration interval, Log log) {
        this.option = option;
        this.target = target;
        this.interval = interval;
        this.log = log;
    }

    protected abstract void begin() throws IOException;

    /** The time until the next {@link #tick}. */
    protected Duration pause() {
        return interval;
    }

    /** At each interval. False if there was nothing to do, which says nothing of an earlier failure. */
    protected boolean tick() throws IOException {
        return false;
    }

    /** At exit; always after {@link #begin}, however soon that is. */
    protected abstract void finish() throws IOException;

    public final Exporter start() {
        Threads.persistent("jdbcstat-export-" + option, this, log).start();
        return this;
    }

    /** Runs again after an error, as when the heap is too full even to wait, and goes on from where it was. */
    @Override
    public final void run() {
        if (step == Step.BEGIN) {
            step = Step.TICK;
            attempt(Step.BEGIN);
        }
        while (step == Step.TICK) {
            if (Latches.await(stopping, System.nanoTime() + pause().toNanos())) {
                step = Step.FINISH;
            }
            attempt(step);
        }
        ended.countDown();
    }

    public final void askToStop() {
        stopping.countDown();
    }

    public final void awaitEnd(long deadlineNanos) {
        Latches.await(ended, deadlineNanos);
    }

    public final void warnIfBusy() {
        if (ended.getCount() > 0) {
            warn(
                    "still busy, so the JVM exits without its last write; the disk is slow, or the machine is short of CPU");
        }
    }

    /** One line that begins with the setting. */
    protected final void warn(String message) {
        log.warn(option + "=" + target + ": " + message);
    }

    private void attempt(Step due) {
        // Some applications interrupt every thread, which would close the file being written.
        Thread.interrupted();
        try {
            switch (due) {
                case BEGIN -> begin();
                case TICK -> failing &= !tick();
                case FINISH -> finish();
            }
        } catch (IOException e) {
            complain("cannot write (" + Reason.of(e) + "); give a writable path on a disk with room");
        } catch (IllegalStateException noAnswer) {
            complain("nothing written: " + noAnswer.getMessage());
        } catch (Throwable failure) {
            log.error(option.toString(), failure);
        }
    }

    private void complain(String message) {
        if (!failing) {
            warn(message);
        }
        failing = true;
    }
}
