package io.jdbcstat.agent;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.hook.Handover;
import io.jdbcstat.record.instrument.entry.EntryInstrumenter;
import io.jdbcstat.record.instrument.task.JdkInstrumenter;
import io.jdbcstat.record.probe.entry.ListedMethods;
import io.jdbcstat.record.probe.entry.RequestProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.record.probe.task.Tasks;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Connects the entry points and the executors to what records requests, and takes each change of the settings. */
final class EntryPoints implements Consumer<Settings> {
    private final Instrumentation instrumentation;
    private final Log log;
    private final RequestProbe probe;
    private final Tasks tasks;
    private final EntryInstrumenter instrumenter;
    private List<String> listed;

    EntryPoints(RequestRecorder requests, Instrumentation instrumentation, Settings settings, Log log) {
        this.instrumentation = instrumentation;
        this.log = log;
        probe = new RequestProbe(requests, log);
        tasks = new Tasks(requests, log);
        listed = settings.entryPoints();
        instrumenter = new EntryInstrumenter(instrumentation, new ListedMethods(listed), log);
    }

    /** Before anything of ours loads an executor, which it would then cost a pause to change. */
    void followTasks() {
        JdkInstrumenter.install(instrumentation, tasks, log);
    }

    synchronized void start() {
        Handover.entryProbe = probe;
        Handover.taskProbe = tasks;
        // Initialised now: a failure later, such as a stack overflow, would disable the class for good.
        Objects.requireNonNull(EntryHooks.PROBE);
        instrumenter.install();
    }

    @Override
    public synchronized void accept(Settings settings) {
        if (!settings.entryPoints().equals(listed)) {
            listed = settings.entryPoints();
            ListedMethods methods = new ListedMethods(listed);
            probe.relist(methods);
            instrumenter.list(methods);
        }
    }

    void tidy() {
        probe.tidy();
        tasks.sweep();
    }
}
