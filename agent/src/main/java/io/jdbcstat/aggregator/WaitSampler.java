package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Sessions;
import io.jdbcstat.handoff.Worker;
import io.jdbcstat.snapshot.Activity;
import io.jdbcstat.snapshot.WaitProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at every connection now and then, and charges the time since the last look to what it finds. */
final class WaitSampler {
    /** With more connections than this, looks are spaced out, so their cost has a bound. */
    private static final int SESSIONS_PER_WINDOW = 200;

    /** After a longer absence, what is found says little about the time between. */
    private static final double MAX_CHARGE_MS = 2000;

    private final Sessions sessions;
    private int windowsToSkip;
    private double pendingMs;

    WaitSampler(Sessions sessions) {
        this.sessions = sessions;
    }

    void windowEnded(double ms, long now) {
        pendingMs += ms;
        if (windowsToSkip-- > 0) {
            return;
        }
        List<Session> open = sessions.open();
        for (Session session : open) {
            charge(session, Math.min(pendingMs, MAX_CHARGE_MS), now);
        }
        pendingMs = 0;
        windowsToSkip = open.size() / SESSIONS_PER_WINDOW;
    }

    private static void charge(Session session, double ms, long now) {
        Series last = session.series;
        WaitProfile waits = switch (session.describe(now)) {
            case Activity.EXECUTING ->
                isBlockedInJvm(session.worker) ? new WaitProfile(0, ms, 0, 0) : new WaitProfile(ms, 0, 0, 0);
            case Activity.FETCHING -> new WaitProfile(0, 0, ms, 0);
            case Activity.IDLE_IN_TRANSACTION -> new WaitProfile(0, 0, 0, ms);
            default -> null;
        };
        if (last == null || waits == null) {
            return;
        }
        Series series = last.current();
        if (series.entry instanceof Entry entry) {
            entry.addWaits(waits);
        } else {
            series.earlyWaits = series.earlyWaits instanceof WaitProfile earlier ? earlier.plus(waits) : waits;
        }
    }

    /** A virtual thread is also parked while it waits for a socket, so its state tells nothing. */
    private static boolean isBlockedInJvm(@Nullable Worker worker) {
        Thread thread = worker == null || worker.virtual ? null : worker.get();
        return thread != null && thread.getState() != Thread.State.RUNNABLE;
    }
}
