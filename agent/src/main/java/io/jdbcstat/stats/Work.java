package io.jdbcstat.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a connection at work, or a thread that needs one, spends its time on. */
public enum Work {
    WAITING(Figure.WAIT_TIME, Figure.UNFINISHED_WAIT_TIME),
    EXECUTING(Figure.EXEC_TIME, Figure.UNFINISHED_EXEC_TIME),
    FETCHING(Figure.FETCH_TIME, null),
    COMMITTING(Figure.COMMIT_TIME, Figure.UNFINISHED_COMMIT_TIME),
    IDLE_IN_TRANSACTION(Figure.IDLE_TIME, Figure.UNFINISHED_IDLE_TIME);

    public static final List<Work> ALL = List.of(values());

    private final Figure ended;
    private final @Nullable Figure unfinished;

    Work(Figure ended, @Nullable Figure unfinished) {
        this.ended = ended;
        this.unfinished = unfinished;
    }

    /** Its time in these figures. That counts when it is spent, not when the call ends. */
    public double spentIn(Totals totals) {
        return Math.max(0, totals.get(ended) + (unfinished == null ? 0 : totals.get(unfinished)));
    }

    /** The time of all kinds of work. */
    public static double allSpentIn(Totals totals) {
        double time = 0;
        for (Work work : ALL) {
            time += work.spentIn(totals);
        }
        return time;
    }

    /** A gain with which the time spent on nothing has fallen, as it does when a call's end goes unrecorded. */
    public static Totals neverFalling(Totals gain) {
        Totals raised = gain;
        for (Work work : ALL) {
            if (work.unfinished != null) {
                raised = raised.with(work.unfinished, Math.max(gain.get(work.unfinished), 0.0 - gain.get(work.ended)));
            }
        }
        return raised;
    }
}
