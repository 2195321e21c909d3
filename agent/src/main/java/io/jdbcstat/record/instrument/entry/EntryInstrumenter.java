package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.record.instrument.Instrumenter;
import io.jdbcstat.record.probe.entry.ListedMethods;
import java.lang.instrument.Instrumentation;
import java.util.Set;

/** Installs the transformers of entry points, and keeps them up with the setting {@code entry_points}. */
public final class EntryInstrumenter {
    private final Instrumentation instrumentation;
    private final EntryPointFinder finder = new EntryPointFinder(EntryPointTable.rows());
    private final Log log;
    private boolean canRetransform;

    public EntryInstrumenter(Instrumentation instrumentation, ListedMethods listed, Log log) {
        this.instrumentation = instrumentation;
        this.log = log;
        finder.listed = listed;
    }

    /** Call it after {@link Instrumenter#install}, whose transformer leaves alone a class that names a hook type. */
    public void install() {
        instrumentation.addTransformer(new EntryTransformer(instrumentation, finder, log, false), false);
        retransform(new LoadedEntryPoints(finder).among(instrumentation));
    }

    /** Gives advice to the methods that are new in the list. One thread at a time. */
    public void list(ListedMethods listed) {
        ListedMethods added = listed.without(finder.listed);
        finder.listed = listed;
        retransform(LoadedEntryPoints.listedIn(added, instrumentation));
    }

    private void retransform(Set<Class<?>> loaded) {
        // Only once it is needed: a transformer that can retransform costs another copy of every class file that loads.
        if (!loaded.isEmpty() && !canRetransform) {
            instrumentation.addTransformer(new EntryTransformer(instrumentation, finder, log, true), true);
            canRetransform = true;
        }
        for (Throwable failure :
                Instrumenter.retransformAll(instrumentation, loaded).values()) {
            log.error("instrument", failure);
        }
    }
}
