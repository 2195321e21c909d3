package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Execution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that runs often enough for the {@link RateController} to follow it. It keeps the executions that were
 * recorded lately, because those that were only counted are taken to be like them.
 */
final class BusyStatement {
    /** What is kept for a window in which nothing was recorded. */
    private static final int KEPT_MODELS = 16;

    /** A recorded execution, and how many skipped ones it is expected to stand for. */
    private record Model(
            long nanos,
            long rows,
            long fetchNanos,
            @Nullable Detail detail,
            double skipped) {}

    final StatementRow row;

    /** Recorded and counted in this window. */
    double calls;

    boolean thinned;

    /** Windows in a row above the limit; while it is thinned, below it. */
    int streak;

    double rate;
    long lastNanos;
    long earlierNanos;
    long failedAt;

    private List<Model> models = new ArrayList<>();

    /** The models have stood for counted executions already, and the next one replaces them. */
    private boolean used;

    BusyStatement(StatementRow row) {
        this.row = row;
    }

    int freshModels() {
        return used ? 0 : models.size();
    }

    void addModel(Execution execution, long rows, long fetchNanos) {
        if (used) {
            models.clear();
            used = false;
        }
        // Never 0, since a full queue also leaves executions of a statement that is not thinned to be counted.
        double skipped = execution.weight - 1 + 1e-3;
        models.add(new Model(execution.elapsedNanos, rows, fetchNanos, execution.detail, skipped));
    }

    /** Shares counted executions among the models, in whole numbers so that the calls stay exact. */
    void addCounted(long count, long nowMs) {
        row.markEstimated(0);
        if (models.isEmpty()) {
            row.addAverage((double) count, nowMs);
        }
        double expected = 0;
        for (Model model : models) {
            expected += model.skipped;
        }
        double passed = 0;
        long given = 0;
        for (Model model : models) {
            passed += model.skipped;
            long share = Math.round(count * (passed / expected)) - given;
            if (share > 0) {
                given += share;
                row.addCalls((double) share, (double) model.nanos, nowMs);
                row.addWork((double) share, model.rows, model.fetchNanos, model.detail);
            }
        }
    }

    /** The models so far have had their counts. */
    void retireModels() {
        if (models.size() > KEPT_MODELS) {
            models = new ArrayList<>(models.subList(models.size() - KEPT_MODELS, models.size()));
        }
        used = true;
    }
}
