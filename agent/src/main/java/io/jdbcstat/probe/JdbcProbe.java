package io.jdbcstat.probe;

import io.jdbcstat.config.Settings;
import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.Probe;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.log.Log;
import io.jdbcstat.sql.JdbcUrl;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Sends each report of the advice to the part that handles it, and keeps our faults from the application.
 *
 * <p>This and its parts are records because the JIT trusts their fields: reached from the constant in {@code Hooks},
 * the whole graph folds into constants.
 */
@SuppressWarnings("ReferenceEquality")
public record JdbcProbe(
        Switchboard switchboard,
        Callers callers,
        SeriesCache cache,
        Shortcut shortcut,
        Executions executions,
        Fetches fetches,
        Batches batches,
        Prepares prepares,
        Connections connections,
        ConnectionCalls connectionCalls,
        Borrows borrows,
        StandIns standIns,
        Log log)
        implements Probe {

    @SuppressWarnings("ThreadLocalUsage") // there is one probe in a JVM
    public static JdbcProbe create(Shared shared, long seed) {
        Switchboard switchboard = shared.switchboard();
        Settings settings = switchboard.policy.settings;
        Ticker ticker = shared.ticker();
        Callers callers = new Callers(shared, seed);
        SeriesCache cache = new SeriesCache(settings.max());
        StandIns standIns = new StandIns();
        Recorder recorder = new Recorder(switchboard, ticker, shared.queues(), shared.tallies(), Series.other());
        CostlyProbes probes = new CostlyProbes(ticker, shared.budget(), shared.stacks());
        Transactions transactions = new Transactions(ticker, recorder);
        Shortcut shortcut = new Shortcut(switchboard, ticker);
        Executions executions = new Executions(switchboard, ticker, callers, cache, recorder, probes, transactions);
        Connections connections = new Connections(
                ticker, shared.sessions(), callers, new ConnectionClasses(settings.wrappers()), standIns);
        Borrows borrows = new Borrows(shared, callers, connections, recorder, probes);
        return new JdbcProbe(
                switchboard,
                callers,
                cache,
                shortcut,
                executions,
                new Fetches(ticker, callers, recorder),
                new Batches(callers, cache, recorder, executions),
                new Prepares(switchboard, ticker, shared.sessions(), callers, connections, cache, recorder),
                connections,
                new ConnectionCalls(switchboard, ticker, callers, connections, transactions, borrows),
                borrows,
                standIns,
                shared.log());
    }

    /** Drops some of what collected objects left behind. For one background thread, now and then. */
    public void tidy() {
        standIns.purge();
        borrows.purge();
    }

    /** Initialises what an execution needs. A class that is first used with no stack left would stay unusable. */
    public void warmUp(Shared shared) {
        Caller caller = callers.get();
        JdbcUrl url = JdbcUrl.parse("jdbc:warm://up/");
        caller.normaliser().fingerprint("select 1", url.dialect());
        Series series =
                Series.ofStatement(caller.normaliser().normalise("select 1", url.dialect()), Database.UNKNOWN, true);
        new Sample(series, 0, 1).detail().stack = shared.stacks().capture();
        shared.queues().gauge(caller.stripe);
    }

    public long cacheBytes() {
        return cache.maxBytes();
    }

    @Override
    public @Nullable Call beforeExecute(Object statement, @Nullable StatementFields fields, @Nullable String sql) {
        try {
            Policy policy = switchboard.policy;
            if (policy.off) {
                executions.miss(fields);
                return null;
            }
            StatementFields known = fields != null ? fields : standIns.of(statement, true);
            return known == null ? null : opened(executions.start(statement, known, sql, null, 0, policy));
        } catch (Throwable fault) {
            log.error("execute", fault);
            return null;
        }
    }

    @Override
    public @Nullable Call beforeRepeat(StatementFields fields) {
        try {
            return opened(shortcut.enter(fields));
        } catch (Throwable fault) {
            log.error("execute", fault);
            return null;
        }
    }

    @Override
    public int obstacleToSkip(Call call) {
        try {
            return shortcut.obstacleToExit((Frame) call);
        } catch (Throwable fault) {
            log.error("execute", fault);
            return 1;
        }
    }

    @Override
    public void afterSkipped(Call call, @Nullable ResultFields result) {
        try {
            Shortcut.exit((Frame) call, result);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterQuery(Call call, @Nullable ResultFields result, @Nullable Throwable failure) {
        try {
            Frame frame = (Frame) call;
            Object execution = executions.finish(frame, 0, result != null, false, failure);
            if (execution != null && result != null) {
                Fetches.follow(result, frame.session, execution);
            }
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterUpdate(Call call, long count, @Nullable Throwable failure) {
        try {
            executions.finish((Frame) call, Math.max(0, count), false, false, failure);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterExecute(Call call, @Nullable StatementFields fields, @Nullable Throwable failure) {
        try {
            Object execution = executions.finish((Frame) call, 0, false, true, failure);
            if (fields != null && failure == null) {
                fields.jdbcstat$pending(execution);
            }
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public @Nullable Call beforeBatch(Object statement, @Nullable StatementFields fields) {
        try {
            Policy policy = switchboard.policy;
            StatementFields known = fields != null ? fields : standIns.of(statement, true);
            if (known == null) {
                return null;
            }
            if (policy.off) {
                Batches.clear(known);
                executions.miss(known);
                return null;
            }
            return opened(batches.start(statement, known, policy));
        } catch (Throwable fault) {
            log.error("batch", fault);
            return null;
        }
    }

    @Override
    public void afterBatch(Call call, @Nullable Object counts, @Nullable Throwable failure) {
        try {
            batches.finish((Frame) call, counts, failure);
        } catch (Throwable fault) {
            log.error("batch", fault);
        }
    }

    @Override
    public @Nullable Call beforeSetUp(@Nullable StatementFields fields) {
        try {
            Object owner = fields == null ? Session.IGNORED : fields.jdbcstat$owner();
            if (owner == Session.IGNORED) {
                return null;
            }
            Caller caller = callers.get();
            Session session = owner == null ? caller.stray() : (Session) owner;
            return opened(Nesting.forHousekeeping(caller, session, false, switchboard.policy));
        } catch (Throwable fault) {
            log.error("batch", fault);
            return null;
        }
    }

    @Override
    public void afterSetUp(StatementFields fields, String method, @Nullable Object argument) {
        try {
            if (argument instanceof Integer fetchSize) {
                Fetches.setFetchSize(fields, fetchSize);
            } else if (method.equals("addBatch")) {
                batches.add(fields, (String) argument);
            } else {
                Batches.clear(fields);
            }
        } catch (Throwable fault) {
            log.error("batch", fault);
        }
    }

    @Override
    public void afterGetResultSet(StatementFields fields, ResultFields result) {
        try {
            fetches.resultSetReceived(fields, result);
        } catch (Throwable fault) {
            log.error("fetch", fault);
        }
    }

    @Override
    public void afterGetUpdateCount(StatementFields fields, long count) {
        try {
            fetches.updateCountReceived(fields, count);
        } catch (Throwable fault) {
            log.error("fetch", fault);
        }
    }

    @Override
    public void afterGetMoreResults(StatementFields fields) {
        Fetches.movedToNextResult(fields);
    }

    @Override
    public long beforeNext(ResultFields result) {
        try {
            return fetches.beforeNext(result);
        } catch (Throwable fault) {
            log.error("fetch", fault);
            return 0;
        }
    }

    @Override
    public void afterNext(ResultFields result, long entry, boolean hasRow, @Nullable Throwable failure) {
        try {
            fetches.afterNext(result, entry, hasRow, failure);
        } catch (Throwable fault) {
            log.error("fetch", fault);
        }
    }

    @Override
    public void afterClose(Object closed, @Nullable ResultFields result) {
        try {
            if (result != null) {
                fetches.closed(result);
            }
            if (result != closed) {
                standIns.forget(closed);
            }
        } catch (Throwable fault) {
            log.error("fetch", fault);
        }
    }

    @Override
    public @Nullable Call beforeConnect() {
        try {
            return opened(Nesting.forConnect(callers.get(), switchboard.policy));
        } catch (Throwable fault) {
            log.error("connect", fault);
            return null;
        }
    }

    @Override
    public void afterConnect(Call call, @Nullable String url, @Nullable Properties info, @Nullable Object connection) {
        try {
            if (connection != null) {
                switchboard.noteUse();
                connections.connected((Frame) call, url, info, connection);
            }
        } catch (Throwable fault) {
            log.error("connect", fault);
        }
    }

    @Override
    public @Nullable Call beforePrepare(Object connection, @Nullable ConnectionFields fields) {
        try {
            return fields == null ? null : opened(prepares.before(connection, fields));
        } catch (Throwable fault) {
            log.error("prepare", fault);
            return null;
        }
    }

    @Override
    public void afterPrepare(@Nullable Call call, Object connection, @Nullable String sql, StatementFields statement) {
        try {
            prepares.after((Frame) call, connection, sql, statement);
        } catch (Throwable fault) {
            log.error("prepare", fault);
        }
    }

    @Override
    public @Nullable Call beforeConnectionCall(Object connection, @Nullable ConnectionFields fields, String method) {
        try {
            return fields == null ? null : opened(connectionCalls.before(connection, fields, method));
        } catch (Throwable fault) {
            log.error("connection", fault);
            return null;
        }
    }

    @Override
    public void afterConnectionCall(
            Call call, Object connection, String method, @Nullable Object argument, @Nullable Throwable failure) {
        try {
            connectionCalls.after((Frame) call, connection, method, argument, failure);
        } catch (Throwable fault) {
            log.error("connection", fault);
        }
    }

    @Override
    public @Nullable Call beforeDriverCall() {
        try {
            return opened(Nesting.forHousekeeping(callers.get(), Session.IGNORED, false, switchboard.policy));
        } catch (Throwable fault) {
            log.error("metadata", fault);
            return null;
        }
    }

    @Override
    public @Nullable Call beforeBorrow(Object dataSource) {
        try {
            return opened(borrows.before(dataSource));
        } catch (Throwable fault) {
            log.error("borrow", fault);
            return null;
        }
    }

    @Override
    public void afterBorrow(Call call, Object dataSource, @Nullable Object connection, @Nullable Throwable failure) {
        try {
            borrows.after((Borrow) call, dataSource, connection, failure);
        } catch (Throwable fault) {
            log.error("borrow", fault);
        }
    }

    @Override
    public void beforeRelease(Object wrapper) {
        try {
            borrows.release(callers.get(), wrapper);
        } catch (Throwable fault) {
            log.error("borrow", fault);
        }
    }

    @Override
    public @Nullable Object standIn(@Nullable Object jdbcObject, boolean create) {
        try {
            return standIns.of(jdbcObject, create);
        } catch (Throwable fault) {
            log.error("look-up", fault);
            return null;
        }
    }

    private static @Nullable Call opened(@Nullable Call call) {
        if (call != null) {
            call.open = true;
        }
        return call;
    }
}
