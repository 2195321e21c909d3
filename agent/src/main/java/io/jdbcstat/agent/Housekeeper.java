package io.jdbcstat.agent;

import io.jdbcstat.aggregate.AggregatorControls;
import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.thread.Threads;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.publish.jmx.JmxPublisher;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.stack.Wrappers;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread for what is slow or may block, and so belongs on neither the application's threads nor the aggregator's. */
final class Housekeeper implements Runnable {
    private static final long PERIOD_NANOS = 500_000_000;
    private static final List<String> CALLERS_PACKAGES = List.of(
            "io.jdbcstat.record.probe.",
            "io.jdbcstat.event.",
            "io.jdbcstat.url.",
            "io.jdbcstat.stack.CallStack",
            "io.jdbcstat.stack.TaskName",
            "io.jdbcstat.stack.Libraries",
            "io.jdbcstat.sql.");

    private final Channel channel;
    private final JdbcProbe probe;
    private final EntryPoints entryPoints;
    private final AggregatorControls pipeline;
    private final Controls controls;
    private final AggregatorLoop aggregator;
    private final Thread thread;
    private final boolean hasManagement =
            ModuleLayer.boot().findModule("java.management").isPresent();

    private volatile boolean driverSeen;
    private boolean warm;
    private boolean published;
    private @Nullable JmxPublisher publisher;

    final Runnable onDriver = new Runnable() {
        @Override
        public void run() {
            if (!driverSeen) {
                driverSeen = true;
                LockSupport.unpark(thread);
            }
        }
    };

    Housekeeper(
            Channel channel,
            JdbcProbe probe,
            EntryPoints entryPoints,
            AggregatorControls pipeline,
            Controls controls,
            AggregatorLoop aggregator) {
        this.channel = channel;
        this.probe = probe;
        this.entryPoints = entryPoints;
        this.pipeline = pipeline;
        this.controls = controls;
        this.aggregator = aggregator;
        this.thread = Threads.persistent("jdbcstat-housekeeper", this, channel.log());
    }

    void start() {
        channel.status().waitingForUse = thread;
        thread.start();
    }

    @Override
    public void run() {
        while (true) {
            try {
                Thread.interrupted();
                LockSupport.parkNanos(PERIOD_NANOS);
                channel.log().flush();
                work();
            } catch (Throwable fault) {
                channel.log().error("housekeeping", fault);
            }
        }
    }

    private void work() throws ClassNotFoundException {
        aggregator.restartIfDead();
        if (driverSeen && !warm) {
            warm = true;
            warmUp();
        }
        if (!published) {
            published = publish();
        }
        probe.tidy();
        entryPoints.tidy();
        pipeline.storeMinutes();
    }

    /** While the driver is being instrumented, loads what its first execution will need. */
    private void warmUp() throws ClassNotFoundException {
        if (hasManagement) {
            channel.clock().cpuClock = CpuClock.ifSupported();
        }
        probe.warmUp();
        initialiseCallersClasses();
    }

    /**
     * An application's thread should load none of our classes. Loading pins a virtual thread, and with no stack left it
     * makes the JVM print an assertion, or leaves the class unusable.
     */
    private static void initialiseCallersClasses() throws ClassNotFoundException {
        if (Housekeeper.class.getClassLoader() instanceof Iterable<?> classNames) {
            for (Object name : classNames) {
                if (Wrappers.startsWithAny((String) name, CALLERS_PACKAGES)) {
                    Class.forName((String) name);
                }
            }
        }
    }

    private boolean publish() {
        boolean used = channel.status().used();
        if (!hasManagement) {
            if (used) {
                channel.log()
                        .warn(
                                "this runtime has no java.management module, so there is no MBean and no CPU time; http= and dump_on_exit= work");
            }
            return used;
        }
        if (publisher == null) {
            publisher = new JmxPublisher(controls, channel.log());
        }
        return publisher.poll(used);
    }
}
