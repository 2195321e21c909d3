package io.jdbcstat.event.queue;

import com.google.re2j.Pattern;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.settings.Track;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import org.jspecify.annotations.Nullable;

/**
 * The settings in the form that an execution needs. A change replaces the whole object, so an execution sees one
 * consistent set.
 */
public final class Policy {
    public final boolean off;
    public final boolean auto;
    public final boolean tracksNested;
    public final boolean tracksPlanning;

    /** At a numeric rate, the chance of a draw. */
    public final double chance;

    public final long slowNanos;
    public final Settings settings;

    /** Even, and never used twice. */
    public final int id;

    private final boolean mutesAny;

    Policy(Settings settings, @Nullable Policy previous) {
        this.id = previous == null ? 2 : previous.id + 2;
        this.settings = settings;
        this.auto = settings.sampleRate().auto();
        this.chance = settings.sampleRate().chance();
        this.off = chance == 0 || settings.track() == Track.NONE;
        this.tracksNested = settings.track() == Track.ALL;
        this.tracksPlanning = settings.trackPlanning() && !off;
        this.slowNanos = (long) (settings.slowMs() * 1e6);
        this.mutesAny = !settings.trackUtility() || settings.ignore() != null;
    }

    /** Whether {@code ignore} or {@code track_utility} keeps this statement out. */
    public boolean mutes(Context context) {
        return mutesAny && mutes(context.statement());
    }

    public boolean mutes(StatementHandle statement) {
        return mutesAny && verdictOn(statement) != id;
    }

    private int verdictOn(StatementHandle handle) {
        int verdict = handle.verdict;
        if ((verdict & ~1) != id) {
            Pattern ignore = settings.ignore();
            boolean muted = (!settings.trackUtility() && handle.kind == StatementKind.UTILITY)
                    || (ignore != null && ignore.matcher(handle.text).find());
            verdict = muted ? id + 1 : id;
            handle.verdict = verdict;
        }
        return verdict;
    }
}
