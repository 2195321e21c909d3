package io.jdbcstat.publish;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.thread.Threads;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.publish.background.Latches;
import io.jdbcstat.publish.background.StartupGate;
import io.jdbcstat.publish.file.ExitDump;
import io.jdbcstat.publish.file.HistoryFiles;
import io.jdbcstat.publish.file.Saver;
import io.jdbcstat.publish.file.SlowLog;
import io.jdbcstat.publish.file.SnapshotFolder;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Starts and stops whatever the settings ask to be delivered. Starting runs in premain, and does no I/O. */
public final class Exporters {
    /** A stuck disk may delay the application's exit by this much. */
    private static final Duration EXIT_PATIENCE = Duration.ofSeconds(10);

    private static final Duration EXIT_PATIENCE_AFTER_TESTS = Duration.ofSeconds(100);

    private static final Duration STDERR_PATIENCE = Duration.ofSeconds(1);

    private final List<Exporter> running = new ArrayList<>();
    private final StartupGate gate;
    private final Log log;

    private Exporters(StartupGate gate, Log log) {
        this.gate = gate;
        this.log = log;
    }

    public static boolean wanted(Settings settings) {
        return settings.dumpOnExit() != null
                || settings.save() != null
                || settings.slowLog() != null
                || settings.snapshotDir() != null
                || settings.history() != null
                || settings.http() != null;
    }

    public static Exporters start(Controls controls, Log log) {
        Settings settings = controls.settings();
        InetSocketAddress http = settings.http();
        Path save = settings.save();
        String dump = settings.dumpOnExit();
        Path slowLog = settings.slowLog();
        Path snapshotDir = settings.snapshotDir();
        StartupGate gate = new StartupGate(controls, http != null, save != null);
        Exporters exporters = new Exporters(gate, log);
        if (http != null) {
            exporters.running.add(new HttpExporter(http, controls, gate, log).start());
        }
        if (save != null) {
            exporters.running.add(new Saver(save, gate, log).start());
        }
        if (dump != null) {
            exporters.running.add(new ExitDump(dump, gate, log).start());
        }
        if (slowLog != null) {
            exporters.running.add(new SlowLog(slowLog, controls, log).start());
        }
        if (snapshotDir != null) {
            exporters.running.add(new SnapshotFolder(snapshotDir, gate, log).start());
        }
        Path history = settings.history();
        if (history != null) {
            exporters.running.add(new HistoryFiles(history, controls, log).start());
        }
        return exporters;
    }

    /**
     * What JMX should use in place of the controls given to {@link #start}: through them a read or a reset comes after
     * the restore, and the metrics see each reset.
     */
    public Controls controls() {
        return gate;
    }

    /** Writes what is due at exit, and waits for that. The pipeline must still be running. */
    public void stop() {
        stop(EXIT_PATIENCE);
    }

    /** The same where tests have run: the gate needs their snapshot, however large it is or busy the machine. */
    public void stopAfterTests() {
        stop(EXIT_PATIENCE_AFTER_TESTS);
    }

    void stop(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        gate.beginExit();
        for (Exporter exporter : running) {
            exporter.askToStop();
        }
        for (Exporter exporter : running) {
            exporter.awaitEnd(deadline);
        }
        printLastLines();
    }

    /** On a thread that the exit can leave behind: stderr may be a full pipe, or locked by the thread that exits. */
    private void printLastLines() {
        CountDownLatch printed = new CountDownLatch(1);
        Runnable print = new Runnable() {
            @Override
            public void run() {
                for (Exporter exporter : running) {
                    exporter.warnIfBusy();
                }
                log.flush();
                printed.countDown();
            }
        };
        Threads.daemon("jdbcstat-last-lines", print).start();
        Latches.await(printed, System.nanoTime() + STDERR_PATIENCE.toNanos());
    }
}
