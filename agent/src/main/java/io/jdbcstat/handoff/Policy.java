package io.jdbcstat.handoff;

import com.google.re2j.Pattern;
import io.jdbcstat.config.Settings;
import io.jdbcstat.config.Track;
import io.jdbcstat.sql.StatementKind;
import org.jspecify.annotations.Nullable;

/**
 * The settings in the form that an execution needs. A change replaces the whole object, so an execution sees one
 * consistent set.
 */
public final class Policy {
    /** Draws are 40-bit numbers, so this threshold takes every one. */
    public static final long ALWAYS = 1L << 40;

    /** Even, and never used twice; see {@link Series#isMuted}. */
    public final int id;

    /** The id, or -1 when the settings need more of every execution than a count. */
    final int shortcutId;

    public final Settings settings;
    public final boolean off;
    public final boolean auto;
    public final long threshold;

    public final boolean tracksNested;
    public final boolean tracksPlanning;
    public final long slowNanos;

    /** A prepare leaves one of these on its statement; it is void once the rate has changed. */
    public final Object drawnAtPrepare;

    public final Object skippedAtPrepare;

    Policy(Settings settings, @Nullable Policy previous) {
        this.id = previous == null ? 2 : previous.id + 2;
        this.settings = settings;
        this.auto = settings.sampleRate().auto();
        this.threshold = (long) Math.ceil(settings.sampleRate().chance() * ALWAYS);
        this.off = threshold == 0 || settings.track() == Track.NONE;
        this.tracksNested = settings.track() == Track.ALL;
        this.tracksPlanning = settings.trackPlanning() && !off;
        this.shortcutId = tracksNested || tracksPlanning ? -1 : id;
        this.slowNanos = (long) (settings.slowMs() * 1e6);
        Policy sameRate =
                previous != null && previous.auto == auto && previous.threshold == threshold ? previous : null;
        this.drawnAtPrepare = sameRate == null ? new Object() : sameRate.drawnAtPrepare;
        this.skippedAtPrepare = sameRate == null ? new Object() : sameRate.skippedAtPrepare;
    }

    boolean mutes(Series series) {
        Pattern ignore = settings.ignore();
        return (!settings.trackUtility() && series.statementKind == StatementKind.UTILITY)
                || (ignore != null && ignore.matcher(series.text).find());
    }
}
