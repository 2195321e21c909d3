package io.jdbcstat.agent;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.hook.Handover;
import io.jdbcstat.record.instrument.entry.EntryTransformer;
import io.jdbcstat.record.probe.entry.RequestProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import java.lang.instrument.Instrumentation;
import java.util.Objects;

/** Connects the entry points to what records requests. */
final class EntryPoints {
    private EntryPoints() {}

    static void start(RequestRecorder requests, Instrumentation instrumentation, Settings settings, Log log) {
        Handover.entryProbe = new RequestProbe(requests, log);
        // Initialised now: a failure later, such as a stack overflow, would disable the class for good.
        Objects.requireNonNull(EntryHooks.PROBE);
        EntryTransformer.install(instrumentation, settings.entryPoints(), log);
    }
}
