package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.aggregate.table.Unsampled;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Tallies;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.stats.Figure;
import java.util.ArrayList;
import java.util.List;

/** Moves what the tallies have counted into the rows, and lets go of tallies that have gone quiet. */
final class TallyCollector {
    /** A quiet tally is retired after this long, and a thread that was just counting in it has as long again. */
    private static final long QUIET_NANOS = 10_000_000_000L;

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

    TallyCollector(Tallies tallies, Tables tables, StatementIntake statements) {
        this.tallies = tallies;
        this.tables = tables;
        this.statements = statements;
    }

    void collect(long now) {
        for (Tally opened = tallies.pollOpened(); opened != null; opened = tallies.pollOpened()) {
            watched.add(new Watched(opened, now));
        }
        for (int i = watched.size() - 1; i >= 0; i--) {
            Watched one = watched.get(i);
            if (!one.tally.isEmpty()) {
                collect(one.tally);
                one.countedAt = now;
            } else if (now - one.countedAt > QUIET_NANOS && !one.tally.retired) {
                tallies.retire(one.tally);
                one.countedAt = now;
            } else if (now - one.countedAt > QUIET_NANOS) {
                watched.set(i, watched.get(watched.size() - 1));
                watched.remove(watched.size() - 1);
                tallies.release(one.tally);
            }
        }
    }

    private void collect(Tally tally) {
        Unsampled sums =
                new Unsampled(tally.take(Tally.COUNT), tally.take(Tally.NANOS), tally.takeMax(Tally.MAX_NANOS));
        long amount = tally.take(Tally.AMOUNT);
        long failures = tally.take(Tally.FAILURES);
        long second = tally.take(Tally.SECOND);
        long third = tally.kind == Event.REQUEST ? tally.takeMax(Tally.THIRD) : tally.take(Tally.THIRD);
        Subject subject = tally.subject;
        switch (tally.kind) {
            case Event.EXECUTION -> addExecutions(tally, sums, amount, failures, second, third);
            case Event.COMMIT, Event.ROLLBACK -> {
                Unsampled lengths = new Unsampled(third, second, 0);
                tables.transactions((Database) subject)
                        .add(tally.kind == Event.COMMIT, sums, failures, lengths, amount);
                endpointOf(tally).add(Figure.COMMIT_TIME, sums.nanos() / 1e6);
                endpointOf(tally).add(Figure.TRANSACTIONS, (double) third);
            }
            case Event.BORROW -> {
                tables.pool((Pool) subject).addWaits(sums, failures, third);
                endpointOf(tally).add(Figure.WAIT_TIME, sums.nanos() / 1e6);
            }
            case Event.RETURN -> tables.pool((Pool) subject).addHolds(sums);
            case Event.REQUEST -> tables.endpoint((Endpoint) subject).addRequests(sums, third, second, failures);
            case Event.GAP -> {
                statements.rowOf((StatementHandle) subject).add(Figure.IDLE_TIME, sums.nanos() / 1e6);
                endpointOf(tally).add(Figure.IDLE_TIME, sums.nanos() / 1e6);
            }
            case Event.PREPARE -> statements.rowOf((StatementHandle) subject).addPlans(sums);
            default -> throw new IllegalArgumentException("tally of kind " + tally.kind);
        }
    }

    private void addExecutions(Tally tally, Unsampled calls, long rows, long errors, long fetchNanos, long entries) {
        StatementHandle handle = (StatementHandle) tally.subject;
        StatementRow row = statements.rowOf(handle);
        row.add(calls, tables.nowMs);
        row.add(Figure.ROWS, (double) rows);
        row.add(Figure.FETCH_TIME, fetchNanos / 1e6);
        row.add(Figure.BATCH_ENTRIES, (double) entries);
        row.addErrors(Failures.UNKNOWN, errors);
        if (handle.toplevel) {
            EndpointRow endpoint = endpointOf(tally);
            endpoint.addStatement(row, (double) calls.count(), (double) rows, (double) calls.nanos())
                    .noteRequest(tally.endpoint == null ? 0 : 1, List.of());
            endpoint.add(Figure.CALLS, (double) calls.count());
            endpoint.add(Figure.FETCH_TIME, fetchNanos / 1e6);
            endpoint.add(Figure.ERRORS, (double) errors);
            endpoint.markEstimated();
        }
    }

    private EndpointRow endpointOf(Tally tally) {
        return tally.endpoint == null ? tables.none() : tables.endpoint(tally.endpoint);
    }
}
