package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.aggregate.table.Unfinished;
import io.jdbcstat.event.BatchPart;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Figure;
import java.util.List;

/** Counts the time of what has been going on for long and has not ended, so that a statement shows while it hangs. */
final class LongCalls {
    /** Anything shorter counts when it ends, which is soon enough. */
    private static final long LONG_MS = 1000;

    private final Status status;
    private final JdbcProbe probe;
    private final Tables tables;
    private final StatementIntake statements;
    private final Unfinished unfinished = new Unfinished();

    LongCalls(Status status, JdbcProbe probe, Tables tables, StatementIntake statements) {
        this.status = status;
        this.probe = probe;
        this.tables = tables;
        this.statements = statements;
    }

    /** Call it when the tables have all that has ended. */
    void count(long now) {
        unfinished.takeBack();
        if (status.policy.off) {
            return;
        }
        for (Sighting seen : probe.connections().table().look(probe.threads(), now, false)) {
            long ms = (now - seen.since()) / 1_000_000;
            if (ms >= LONG_MS) {
                count(seen, ms);
            }
        }
    }

    private void count(Sighting seen, long ms) {
        Context context = seen.context();
        if (seen.state().equals(Activity.WAITING)) {
            unfinished.lend(endpointOf(seen), Figure.UNFINISHED_WAIT_TIME, ms);
        } else if (seen.ending() != null) {
            unfinished.lend(endpointOf(seen), Figure.UNFINISHED_COMMIT_TIME, ms);
        } else if (context == null) {
            return;
        } else if (seen.state().equals(Activity.EXECUTING)) {
            countExecution(seen, context, ms);
        } else if (seen.state().equals(Activity.IDLE_IN_TRANSACTION) && !status.policy.mutes(context)) {
            unfinished.lend(endpointOf(seen), Figure.UNFINISHED_IDLE_TIME, ms);
            StatementRow row = tables.statements.get(context.subject.key);
            if (row != null) {
                unfinished.lend(row, Figure.UNFINISHED_IDLE_TIME, ms);
            }
        }
    }

    /** A batch's time is shared out as it will be at its end, or a text would keep more than it is then given. */
    private void countExecution(Sighting seen, Context context, long ms) {
        List<BatchPart> parts = seen.batch().isEmpty() ? List.of(new BatchPart(context.statement(), 1)) : seen.batch();
        for (BatchPart part : parts) {
            if (!status.policy.mutes(part.statement())) {
                unfinished.lend(statements.rowOf(part.statement()), endpointOf(seen), context.path, (long)
                        (part.share() * (double) ms));
            }
        }
    }

    private EndpointRow endpointOf(Sighting seen) {
        Endpoint endpoint = seen.endpoint();
        return endpoint == null ? tables.none() : tables.endpoint(endpoint);
    }
}
