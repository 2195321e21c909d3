package io.jdbcstat.agent;

import io.jdbcstat.aggregate.Aggregator;
import io.jdbcstat.aggregate.AggregatorControls;
import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.thread.Threads;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.hook.Handover;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.publish.Exporters;
import io.jdbcstat.record.instrument.DriverReport;
import io.jdbcstat.record.instrument.Instrumenter;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import java.lang.instrument.Instrumentation;
import java.util.Objects;

/** Builds the parts and starts them. The transformer comes last, so advice never finds anything missing. */
final class Pipeline {
    private Pipeline() {}

    static void start(
            String arguments,
            Settings settings,
            String version,
            Instrumentation instrumentation,
            boolean attached,
            Log log) {
        DriverReport drivers = new DriverReport();
        int cores = Runtime.getRuntime().availableProcessors();
        Channel channel = Channel.create(settings, new Clock(), cores, log);
        JdbcProbe probe = JdbcProbe.create(channel, System.nanoTime() ^ System.currentTimeMillis() << 24);
        Handover.arguments = arguments;
        Handover.probe = probe;
        // Initialised now: a failure later, such as a stack overflow, would disable the class for good.
        Objects.requireNonNull(Hooks.PROBE);

        EntryPoints entryPoints = new EntryPoints(
                RequestRecorder.create(channel, probe.threads(), probe.outbox()), instrumentation, settings, log);
        entryPoints.followTasks();
        channel.status().onChange = entryPoints;

        Aggregator aggregator = new Aggregator(channel, probe, drivers, new ThisJvm(version, drivers));
        AggregatorControls pipeline = new AggregatorControls(aggregator);
        Controls controls = pipeline;
        AggregatorLoop loop = new AggregatorLoop(aggregator, log);
        loop.start();
        if (Exporters.wanted(settings)) {
            Exporters exporters = Exporters.start(controls, log);
            controls = exporters.controls();
            Runtime.getRuntime().addShutdownHook(Threads.daemon("jdbcstat-exit", new Runnable() {
                @Override
                public void run() {
                    if (channel.queues().haveCarriedTests()) {
                        exporters.stopAfterTests();
                    } else {
                        exporters.stop();
                    }
                }
            }));
        }
        Housekeeper housekeeper = new Housekeeper(channel, probe, entryPoints, pipeline, controls, loop);
        housekeeper.start();
        Instrumenter.install(instrumentation, attached, settings, drivers, housekeeper.onDriver, log);
        entryPoints.start();
    }
}
