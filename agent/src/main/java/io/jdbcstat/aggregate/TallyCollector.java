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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves what the tallies have counted into the rows, and lets go of tallies that have gone quiet. */
final class TallyCollector {
    /** A quiet tally is retired after this long, and a thread that was just counting in it has as long again. */
    private static final long QUIET_NANOS = 10_000_000_000L;

    /** When each last had something. */
    private final Map<Tally, Long> countedAt = new LinkedHashMap<>();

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
            countedAt.put(opened, now);
        }
        for (var all = countedAt.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Tally, Long> entry = all.next();
            Tally tally = entry.getKey();
            boolean quiet = now - entry.getValue() > QUIET_NANOS;
            if (!tally.isEmpty()) {
                collect(tally);
                entry.setValue(now);
            } else if (quiet && !tally.retired) {
                tallies.retire(tally);
                entry.setValue(now);
            } else if (quiet) {
                all.remove();
                tallies.release(tally);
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
                endpointOf(tally).add(Figure.ERRORS, (double) failures);
            }
            case Event.RETURN -> tables.pool((Pool) subject).addHolds(sums);
            case Event.REQUEST -> tables.endpoint((Endpoint) subject).addRequests(sums, third, second, failures);
            case Event.GAP -> {
                statements.addIdle((StatementHandle) subject, (double) sums.nanos());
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
