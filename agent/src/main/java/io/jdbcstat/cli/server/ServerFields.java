package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.ExtraFields;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields that {@code --server} adds to JSON and CSV, as docs/server.md lists them. Without it, none. */
public final class ServerFields implements ExtraFields {
    private final ServerView server;
    private final List<Column<ServerComparison>> figures;
    private final Map<StatementKey, StatementStats> rows = new HashMap<>();

    public ServerFields(ServerView server, Snapshot snapshot) {
        this.server = server;
        this.figures = figures(server.statements().kind());
        snapshot.statements().forEach(row -> rows.put(row.key(), row));
    }

    @Override
    public void snapshot(JsonOutput json) throws IOException {
        if (server.wasAsked()) {
            json.object("server", server, view -> {
                json.field("db", view.db());
                json.field(
                        "statements_cover",
                        view.statements().wereRead() ? view.statements().coverage() : null);
                json.values("problems", view.problems());
                json.objects("blocking", view.activity().chains(), chain -> chain(json, chain));
                if (view.consultation() != null) {
                    AdviceFields.write(json, view.consultation());
                }
            });
        }
    }

    @Override
    public void statement(JsonOutput json, StatementKey key) throws IOException {
        StatementStats row = rows.get(key);
        statement(json, key, row == null ? null : server.statements().compare(row));
    }

    /** For a row of a period, whose gap and share follow from that period's figures. */
    public void statement(JsonOutput json, PeriodRow row) throws IOException {
        statement(json, row.key(), server.statements().compare(row));
    }

    @Override
    public void activity(JsonOutput json, Activity entry) throws IOException {
        if (server.wasAsked()) {
            Backend backend = server.activity().of(entry);
            json.columns(stateColumns(), entry);
            List<Party> blockers =
                    backend == null ? List.of() : server.activity().blockersOf(backend);
            json.objects("blocked_by", blockers, blocker -> party(json, blocker));
        }
    }

    /** Those columns of a CSV of activity, and the server's after them. */
    public List<Column<Activity>> withActivityColumns(List<Column<Activity>> columns) {
        List<Column<Activity>> all = new ArrayList<>(columns);
        if (server.wasAsked()) {
            all.addAll(stateColumns());
            all.add(backendColumn(
                    "blocked_by",
                    backend -> backend.blockedBy().stream().map(String::valueOf).collect(Collectors.joining(" "))));
        }
        return all;
    }

    /**
     * Those columns of a CSV of statements, and the server's after them.
     *
     * @param comparer {@code server.statements()::compare}
     */
    public <R> List<Column<R>> withStatementColumns(
            List<Column<R>> columns, Function<R, @Nullable ServerComparison> comparer) {
        List<Column<R>> all = new ArrayList<>(columns);
        for (Column<ServerComparison> figure : server.wasAsked() ? figures : List.<Column<ServerComparison>>of()) {
            all.add(Column.optionalNumber("server_" + figure.name(), row -> {
                ServerComparison comparison = comparer.apply(row);
                return comparison == null ? null : (Double) figure.value(comparison);
            }));
        }
        return all;
    }

    private void statement(JsonOutput json, StatementKey key, @Nullable ServerComparison comparison)
            throws IOException {
        if (comparison != null) {
            json.object("server", comparison, row -> json.columns(figures, row));
        } else if (server.wasAsked()) {
            json.field("server", null);
        }
        GenericPlan plan = server.plans().get(key);
        if (plan != null) {
            json.object("server_plan", plan, fields -> {
                json.field("sql", plan.sql());
                json.values("cautions", plan.cautions());
                json.values("lines", plan.lines());
                json.values("notes", plan.notes());
                json.field("refusal", plan.refusal());
            });
        }
    }

    private List<Column<Activity>> stateColumns() {
        return List.of(backendColumn("server_state", Backend::state), backendColumn("server_wait", Backend::waitEvent));
    }

    private Column<Activity> backendColumn(String name, Function<Backend, @Nullable String> reader) {
        return Column.text(name, entry -> {
            Backend backend = server.activity().of(entry);
            return backend == null ? null : reader.apply(backend);
        });
    }

    private static void chain(JsonOutput json, BlockingChain chain) throws IOException {
        party(json, chain.root());
        json.field("deadlock", chain.isDeadlock());
        json.objects("waiters", chain.waiters(), waiter -> {
            party(json, waiter.party());
            json.field("behind", waiter.behind());
        });
    }

    private static void party(JsonOutput json, Party party) throws IOException {
        Backend backend = party.backend();
        Activity ours = party.ours();
        json.field("server_pid", backend.pid());
        json.field("server_state", backend.state());
        json.field("server_wait", backend.waitEvent());
        json.field("age", backend.age());
        json.field("transaction_age", backend.transactionAge());
        json.field("user", backend.user());
        json.field("application_name", backend.applicationName());
        json.field("client_addr", backend.clientAddress());
        json.field("query", party.query());
        json.field("ours", ours != null);
        json.field("jvm", party.jvm());
        json.field("thread", ours == null ? null : ours.thread());
        json.field("endpoint", ours == null ? null : ours.endpoint());
        json.field("site", party.site());
    }

    private static List<Column<ServerComparison>> figures(StatementTotals.Kind kind) {
        List<Column<ServerComparison>> columns = new ArrayList<>();
        for (Counter counter : kind.counters()) {
            columns.add(Column.number(counter.column(), row -> row.server().get(counter)));
        }
        columns.add(Column.number("mean_exec_time", row -> row.server().meanExecTime()));
        columns.add(Column.optionalNumber("mean_gap_time", ServerComparison::gap));
        columns.add(Column.optionalNumber("our_call_share", ServerComparison::callShare));
        return List.copyOf(columns);
    }
}
