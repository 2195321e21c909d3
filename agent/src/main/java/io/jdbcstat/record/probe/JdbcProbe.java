package io.jdbcstat.record.probe;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.Probe;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.connection.Borrows;
import io.jdbcstat.record.probe.connection.ConnectionCalls;
import io.jdbcstat.record.probe.connection.ConnectionClasses;
import io.jdbcstat.record.probe.connection.Connections;
import io.jdbcstat.record.probe.connection.DataSources;
import io.jdbcstat.record.probe.connection.Routes;
import io.jdbcstat.record.probe.connection.Transactions;
import io.jdbcstat.record.probe.connection.XaBranches;
import io.jdbcstat.record.probe.state.Borrow;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.StandIns;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.WeakIdentityMap;
import io.jdbcstat.record.probe.statement.BoundTypes;
import io.jdbcstat.record.probe.statement.Contexts;
import io.jdbcstat.record.probe.statement.HandleCache;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stack.TaskName;
import io.jdbcstat.url.JdbcUrl;
import java.util.List;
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
        Status status,
        ThreadTable threads,
        HandleCache handles,
        Contexts contexts,
        Outbox outbox,
        Executions executions,
        Fetches fetches,
        Batches batches,
        Prepares prepares,
        Connections connections,
        ConnectionCalls connectionCalls,
        Borrows borrows,
        XaBranches xaBranches,
        Copies copies,
        StandIns standIns,
        Log log)
        implements Probe {

    public static JdbcProbe create(Channel channel, long seed) {
        Status status = channel.status();
        Settings settings = status.policy.settings;
        Clock clock = channel.clock();
        ThreadTable threads = new ThreadTable(channel, seed);
        HandleCache handles = HandleCache.create(settings.max(), channel.queues());
        StandIns standIns = new StandIns();
        Contexts contexts = Contexts.create();
        Outbox outbox = new Outbox(status, clock, threads, channel.queues(), channel.tallies());
        Stacks stacks = new Stacks(channel.stacks());
        Recorder recorder = new Recorder(status, clock, outbox, stacks);
        Transactions transactions = new Transactions(clock, outbox);
        Executions executions =
                new Executions(status, clock, threads, handles, contexts, stacks, recorder, transactions);
        Connections connections =
                new Connections(new ConnectionTable(), threads, new ConnectionClasses(settings.wrappers()), standIns);
        Borrows borrows = new Borrows(
                status,
                clock,
                threads,
                connections,
                new DataSources(),
                new Routes(connections),
                outbox,
                contexts,
                stacks);
        return new JdbcProbe(
                status,
                threads,
                handles,
                contexts,
                outbox,
                executions,
                new Fetches(status, clock, threads, outbox),
                new Batches(status, threads, handles, executions),
                new Prepares(status, clock, threads, connections, executions, outbox),
                connections,
                new ConnectionCalls(status, clock, threads, connections, transactions, borrows),
                borrows,
                new XaBranches(status, clock, threads, connections, transactions, new WeakIdentityMap<>(1 << 9)),
                new Copies(status, clock, threads, connections, executions, new WeakIdentityMap<>(1 << 8)),
                standIns,
                channel.log());
    }

    /** Drops some of what collected objects left behind. For one background thread, now and then. */
    public void tidy() {
        standIns.purge();
        borrows.sources().purge();
        borrows.routes().purge();
        xaBranches.resources().purgeSome();
        copies.byOperation().purgeSome();
    }

    /** Initialises what an execution needs. A class that is first used with no stack left would stay unusable. */
    public void warmUp() {
        Dialect dialect = JdbcUrl.parse("jdbc:warm://up/").dialect();
        Normaliser normaliser = new Normaliser();
        normaliser.fingerprint("select 1", dialect);
        BoundTypes.ofPlain("select 1");
        StatementHandle handle = new StatementHandle(normaliser.normalise("select 1", dialect), Database.UNKNOWN, true);
        new Tally(Event.EXECUTION, handle, null, 1).count(0, 1);
        new Request(Endpoint.OTHER, false, 0).release(0);
        new Parcel(0, null).add(Event.ALONE, new Context(handle, 0), 0, 0, 0);
        TaskName.ofRunning(List.of(JdbcProbe.class));
        outbox.queues().gauge(0);
        outbox.queues().countDropped(0);
    }

    @Override
    public @Nullable Call beforeExecute(Object statement, @Nullable StatementFields fields, @Nullable String sql) {
        try {
            Policy policy = status.policy;
            if (policy.off) {
                executions.miss(fields);
                return null;
            }
            StatementFields known = fields != null ? fields : standIns.of(statement, true);
            Frame frame = known == null ? null : executions.claim(statement, known, policy);
            if (known == null || frame == null) {
                return null;
            }
            Context context = executions.contextOf(frame, known, sql);
            if (context.atBoundary) {
                Transactions.boundaryStarts(
                        frame.connection, context.statement(), sql != null ? sql : known.jdbcstat$sql());
            }
            return opened(executions.start(frame, statement, known, sql, context, policy));
        } catch (Throwable fault) {
            log.error("execute", fault);
            return null;
        }
    }

    @Override
    public void afterQuery(Call call, @Nullable ResultFields result, @Nullable Throwable failure) {
        try {
            Execution execution = (Execution) call;
            if (executions.finish(execution, 0, failure) && result != null) {
                result.jdbcstat$execution(execution);
            } else {
                outbox.sendIfShortLived(execution.thread);
            }
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterUpdate(Call call, long count, @Nullable Throwable failure) {
        try {
            Execution execution = (Execution) call;
            if (executions.finish(execution, Math.max(0, count), failure) && execution.context.isCall) {
                Fetches.awaitCursors(execution);
            }
            outbox.sendIfShortLived(execution.thread);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterExecute(Call call, @Nullable StatementFields fields, @Nullable Throwable failure) {
        try {
            Execution execution = (Execution) call;
            if (executions.finish(execution, 0, failure) && fields != null && failure == null) {
                fields.jdbcstat$pending(execution);
            }
            outbox.sendIfShortLived(execution.thread);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public @Nullable Call beforeBatch(Object statement, @Nullable StatementFields fields) {
        try {
            Policy policy = status.policy;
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
            batches.finish((Batches.Batch) call, counts, failure);
        } catch (Throwable fault) {
            log.error("batch", fault);
        }
    }

    @Override
    public @Nullable Call beforeSetUp(@Nullable StatementFields fields) {
        try {
            ConnectionState owner =
                    fields == null ? ConnectionState.IGNORED : (ConnectionState) fields.jdbcstat$owner();
            if (owner == ConnectionState.IGNORED) {
                return null;
            }
            ThreadState thread = owner == null ? threads.current() : threads.at(owner);
            return opened(Nesting.forHousekeeping(thread, owner == null ? thread.stray() : owner, false));
        } catch (Throwable fault) {
            log.error("batch", fault);
            return null;
        }
    }

    @Override
    public void afterSetUp(StatementFields fields, String method, @Nullable Object argument) {
        try {
            if (method.equals("addBatch")) {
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
    public void afterGetCursor(StatementFields fields, ResultFields result) {
        try {
            fetches.cursorReceived(fields, result);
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
    public @Nullable Call beforeGetMoreResults(StatementFields fields) {
        try {
            return opened(fetches.beforeMoreResults(fields));
        } catch (Throwable fault) {
            log.error("fetch", fault);
            return null;
        }
    }

    @Override
    public void afterGetMoreResults(@Nullable Call call, StatementFields fields, @Nullable Throwable failure) {
        try {
            fetches.afterMoreResults((Frame) call, fields, failure);
        } catch (Throwable fault) {
            log.error("fetch", fault);
        }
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
            return opened(Nesting.forConnect(threads.current()));
        } catch (Throwable fault) {
            log.error("connect", fault);
            return null;
        }
    }

    @Override
    public void afterConnect(Call call, @Nullable String url, @Nullable Properties info, @Nullable Object connection) {
        try {
            if (connection != null) {
                status.noteUse();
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
    public void afterPrepare(
            @Nullable Call call,
            Object connection,
            @Nullable ConnectionFields fields,
            @Nullable String sql,
            StatementFields statement) {
        try {
            prepares.after((Frame) call, connection, fields, sql, statement);
        } catch (Throwable fault) {
            log.error("prepare", fault);
        }
    }

    @Override
    public @Nullable Call beforeConnectionCall(Object connection, @Nullable ConnectionFields fields, int method) {
        try {
            return fields == null ? null : opened(connectionCalls.before(connection, fields, method));
        } catch (Throwable fault) {
            log.error("connection", fault);
            return null;
        }
    }

    @Override
    public void afterConnectionCall(
            Call call, Object connection, int method, @Nullable Object argument, @Nullable Throwable failure) {
        try {
            connectionCalls.after((Frame) call, connection, method, argument, failure);
        } catch (Throwable fault) {
            log.error("connection", fault);
        }
    }

    @Override
    public @Nullable Call beforeXa(Object resource, String method) {
        try {
            return opened(xaBranches.before(resource, method));
        } catch (Throwable fault) {
            log.error("connection", fault);
            return null;
        }
    }

    @Override
    public void afterXa(
            Call call, Object resource, String method, @Nullable Object detail, @Nullable Throwable failure) {
        try {
            xaBranches.after((Frame) call, resource, method, detail, failure != null);
        } catch (Throwable fault) {
            log.error("connection", fault);
        }
    }

    @Override
    public @Nullable Call beforeCopy(Object manager, @Nullable String sql) {
        try {
            return sql == null ? null : opened(copies.start(manager, sql));
        } catch (Throwable fault) {
            log.error("execute", fault);
            return null;
        }
    }

    @Override
    public void afterCopyStart(Call call, @Nullable Object operation, @Nullable Throwable failure) {
        try {
            copies.started((Copies.Copy) call, operation, failure);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public void afterCopyEnd(Object operation, @Nullable String answer, @Nullable Throwable failure) {
        try {
            copies.ended(operation, answer, failure);
        } catch (Throwable fault) {
            log.error("execute", fault);
        }
    }

    @Override
    public @Nullable Call beforeDriverCall() {
        try {
            return opened(Nesting.forHousekeeping(threads.current(), ConnectionState.IGNORED, false));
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
    public void beforeRelease(Object wrapper, @Nullable ConnectionFields fields) {
        try {
            borrows.release(wrapper, fields);
        } catch (Throwable fault) {
            log.error("borrow", fault);
        }
    }

    @Override
    public @Nullable StandIn standIn(@Nullable Object jdbcObject, boolean create) {
        try {
            return standIns.of(jdbcObject, create);
        } catch (Throwable fault) {
            log.error("look-up", fault);
            return null;
        }
    }

    private @Nullable Call opened(@Nullable Call call) {
        if (call != null) {
            call.frame.open = true;
            try {
                threads.keep(call.frame instanceof Frame frame ? frame.thread : ((Borrow) call).thread);
            } catch (Throwable fault) {
                // The advice will not get the call, and so would never close it.
                call.frame.open = false;
                throw fault;
            }
        }
        return call;
    }
}
