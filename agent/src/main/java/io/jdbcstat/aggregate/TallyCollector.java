package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Tallies;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.stats.Figure;
import java.util.ArrayList;
import java.util.List;

/** Moves what the tallies have counted into the rows, and lets go of tallies that have gone quiet. */
final class TallyCollector {
    private static final long QUIET_NANOS = 10_000_000_000L;

    /** A thread that was counting just as its tally was taken away has this long to finish. */
    private static final long GRACE_NANOS = 10_000_000_000L;

    private static final class Watched {
        final Tally tally;
        long countedAt;

        Watched(Tally tally, long now) {
            this.tally = tally;
            this.countedAt = now;
        }
    }

    private final List<Watched> watched = new ArrayList<>();
    private final Tallies tallies;
    private final Tables tables;
    private final StatementIntake statements;
    private final RateController rates;

    TallyCollector(Tallies tallies, Tables tables, StatementIntake statements, RateController rates) {
        this.tallies = tallies;
        this.tables = tables;
        this.statements = statements;
        this.rates = rates;
    }

    /** Returns whether anything had been counted. */
    boolean collect(long now) {
        for (Tally opened = tallies.pollOpened(); opened != null; opened = tallies.pollOpened()) {
            watched.add(new Watched(opened, now));
        }
        boolean any = false;
        for (int i = watched.size() - 1; i >= 0; i--) {
            Watched one = watched.get(i);
            if (collect(one.tally)) {
                one.countedAt = now;
                any = true;
            } else if (now - one.countedAt > QUIET_NANOS && one.tally.subject.swapTally(one.tally, null)) {
                one.countedAt = now;
            } else if (now - one.countedAt > QUIET_NANOS + GRACE_NANOS / 2) {
                watched.set(i, watched.get(watched.size() - 1));
                watched.remove(watched.size() - 1);
                tallies.release(one.tally);
            }
        }
        rates.retireModels();
        return any;
    }

    private boolean collect(Tally tally) {
        if (tally.isEmpty()) {
            return false;
        }
        if (tally.subject instanceof StatementHandle handle) {
            collectCalls(tally, handle);
        } else if (tally.subject instanceof Database database) {
            tables.transactions(database.key, database.label, database.user)
                    .addCounted(
                            tally.take(Database.COMMITS),
                            tally.take(Database.ROLLBACKS),
                            tally.take(Database.FAILURES),
                            tally.take(Database.TRANSACTIONS),
                            tally.take(Database.STATEMENTS));
        } else if (tally.subject instanceof Pool pool) {
            tables.pool(pool.key, pool.name)
                    .addCounted(
                            tally.take(Pool.WAITS),
                            tally.take(Pool.FAILURES),
                            tally.take(Pool.TIMEOUTS),
                            tally.take(Pool.HOLDS));
        } else if (tally.subject instanceof Endpoint endpoint) {
            rowOf(endpoint).addCounted(tally.take(Endpoint.REQUESTS), tally.takeMax(Endpoint.MAX_STATEMENTS));
        } else if (tally.subject instanceof Endpoint.Sent sent) {
            collectSent(tally, sent);
        }
        return true;
    }

    private void collectCalls(Tally tally, StatementHandle handle) {
        long outside = tally.take(StatementHandle.CALLS_OUTSIDE_REQUESTS);
        long calls = outside + tally.take(StatementHandle.CALLS_IN_REQUESTS);
        long errors = tally.take(StatementHandle.ERRORS);
        StatementRow row = statements.rowOf(handle);
        if (errors > 0) {
            row.addErrors(Failures.UNKNOWN, errors);
        }
        if (calls == 0) {
            return;
        }
        double rows = row.get(Figure.ROWS);
        double ms = row.get(Figure.EXEC_TIME);
        double fetchMs = row.get(Figure.FETCH_TIME);
        BusyStatement statement = rates.follow(row, handle.key);
        statement.calls += (double) calls;
        statement.addCounted(calls, tables.nowMs);
        if (outside > 0 && handle.toplevel) {
            double share = (double) outside / calls;
            ThreadTimeline.addOutside(
                    tables,
                    row,
                    (double) outside,
                    share * (row.get(Figure.ROWS) - rows),
                    share * (row.get(Figure.EXEC_TIME) - ms) * 1e6,
                    share * (row.get(Figure.FETCH_TIME) - fetchMs) * 1e6);
            tables.none().markEstimated();
        }
    }

    private void collectSent(Tally tally, Endpoint.Sent sent) {
        double calls = (double) tally.take(Endpoint.Sent.CALLS);
        StatementRow statement = statements.rowOf(sent.statement);
        EndpointRow row = rowOf(sent.endpoint);
        double rows = calls * statement.mean(Figure.ROWS);
        row.part(statement.key).add(calls, tally.takeMax(Endpoint.Sent.MAX_CALLS), rows, calls * statement.meanNanos());
        row.totals.add(Figure.CALLS, calls);
        row.totals.add(Figure.ROWS, rows);
        row.totals.add(Figure.EXEC_TIME, calls * statement.mean(Figure.EXEC_TIME));
        row.markEstimated();
    }

    private EndpointRow rowOf(Endpoint endpoint) {
        return tables.endpoint(endpoint.key, endpoint.kind, endpoint.name);
    }
}
