package io.jdbcstat.publish.jmx;

import com.google.re2j.Pattern;
import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.thread.Turn;
import io.jdbcstat.publish.jmx.OpenRows.Item;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/** The bean's attributes. Released names never change; docs/jmx.md describes them. */
final class Attributes {
    /** Only one that shows an {@code option} is writable. */
    record Definition(
            Item<Reading> item,
            String description,
            @Nullable Option option) {}

    /** One client's request: however many attributes it reads, they come from one snapshot. */
    static final class Reading implements AutoCloseable {
        private final Controls controls;
        private final Turn turn;
        private boolean hasTurn;
        private @Nullable LentSnapshot loan;
        private @Nullable IllegalStateException failure;

        /** @param turn shared by all answers that are made whole */
        Reading(Controls controls, Turn turn) {
            this.controls = controls;
            this.turn = turn;
        }

        Snapshot snapshot() {
            if (failure != null) {
                throw failure; // One timeout is enough.
            }
            try {
                if (!hasTurn) {
                    turn.take();
                    hasTurn = true;
                }
                loan = loan == null ? controls.lend() : loan;
                return loan.snapshot();
            } catch (IllegalStateException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public void close() {
            if (loan != null) {
                loan.close();
            }
            if (hasTurn) {
                turn.end();
            }
        }
    }

    private Attributes() {}

    static List<Definition> all() throws OpenDataException {
        return List.of(
                new Definition(statements(), "One row for each statement; times are milliseconds", null),
                new Definition(endpoints(), "One row for each endpoint: its requests and their SQL", null),
                new Definition(info(), "Where the figures come from, and what was lost", null),
                new Definition(activity(), "The open connections and waiting borrowers", null),
                new Definition(incidents(), "Lock waits, exhausted pools and idle transactions", null),
                new Definition(findings(), "Likely misuses of JDBC", null),
                new Definition(transactions(), "Transactions, commits and rollbacks by database and user", null),
                new Definition(pools(), "Waits and holds by connection pool", null),
                setting(
                        "SampleRate",
                        Option.SAMPLE_RATE,
                        SimpleType.STRING,
                        now -> now.sampleRate().toString()),
                setting(
                        "Track",
                        Option.TRACK,
                        SimpleType.STRING,
                        now -> now.track().toString()),
                setting("TrackUtility", Option.TRACK_UTILITY, SimpleType.BOOLEAN, Settings::trackUtility),
                setting("TrackPlanning", Option.TRACK_PLANNING, SimpleType.BOOLEAN, Settings::trackPlanning),
                setting("SlowMs", Option.SLOW_MS, SimpleType.DOUBLE, Settings::slowMs),
                setting("Ignore", Option.IGNORE, SimpleType.STRING, Attributes::ignore),
                setting("Label", Option.LABEL, SimpleType.STRING, Settings::label),
                setting("SkipFrames", Option.SKIP_FRAMES, SimpleType.STRING, now -> String.join(",", now.skipFrames())),
                setting(
                        "EntryPoints",
                        Option.ENTRY_POINTS,
                        SimpleType.STRING,
                        now -> String.join(",", now.entryPoints())));
    }

    private static Item<Reading> statements() throws OpenDataException {
        List<Item<StatementStats>> nested = List.of(
                map("errors_by_sqlstate", SimpleType.LONG, StatementStats::errorsBySqlstate),
                flat("CallSite", Columns.CALL_SITE).array("call_sites", StatementStats::callSites));
        return new OpenRows<>("Statement", Columns.STATEMENT, nested)
                .table(
                        "Statements",
                        reading -> TextDump.byTotalTime(reading.snapshot().statements()),
                        Columns.KEY.stream().map(Column::name).toArray(String[]::new));
    }

    private static Item<Reading> endpoints() throws OpenDataException {
        Item<EndpointStats> statements = flat("EndpointStatement", withUser(Columns.ENDPOINT_STATEMENT))
                .array("by_statement", EndpointStats::byStatement);
        return new OpenRows<>("Endpoint", Columns.ENDPOINT, List.of(statements))
                .table("Endpoints", reading -> reading.snapshot().endpoints(), "name");
    }

    private static Item<Reading> info() throws OpenDataException {
        Item<Info> drivers = flat("Driver", Columns.DRIVER).array("drivers", Info::drivers);
        OpenRows<Info> info = new OpenRows<>("Info", Columns.INFO, List.of(drivers));
        return new Item<>(
                "Info",
                info.type(),
                reading -> info.composite(reading.snapshot().info()));
    }

    private static Item<Reading> activity() throws OpenDataException {
        Item<Activity> writes = flat("Write", Columns.WRITE).array("writes", Activity::writes);
        return new OpenRows<>("Activity", Columns.ACTIVITY, List.of(writes))
                .array("Activity", reading -> reading.controls.activity(false));
    }

    private static Item<Reading> incidents() throws OpenDataException {
        Item<Incident.Party> writes = flat("Write", Columns.WRITE)
                .array("writes", party -> party.entry().writes());
        OpenRows<Incident.Party> parties = new OpenRows<>("Party", Columns.PARTY, List.of(writes));
        List<Item<Incident>> sides = List.of(
                parties.array("holders", incident -> incident.holders().listed()),
                parties.array("waiters", incident -> incident.waiters().listed()));
        return new OpenRows<>("Incident", Columns.INCIDENT, sides)
                .array("Incidents", reading -> reading.snapshot().incidents());
    }

    private static Item<Reading> findings() throws OpenDataException {
        Item<Finding> evidence = map("evidence", SimpleType.DOUBLE, Finding::evidence);
        return new OpenRows<>("Finding", withUser(Columns.FINDING), List.of(evidence))
                .array("Findings", reading -> reading.snapshot().findings());
    }

    private static Item<Reading> transactions() throws OpenDataException {
        return flat("Transactions", Columns.TRANSACTION)
                .table("Transactions", reading -> reading.snapshot().transactions(), "db", "user");
    }

    private static Item<Reading> pools() throws OpenDataException {
        Item<PoolStats> sites = flat("BorrowSite", Columns.BORROW_SITE).array("borrow_sites", PoolStats::borrowSites);
        return new OpenRows<>("Pool", Columns.POOL, List.of(sites))
                .table("Pools", reading -> reading.snapshot().pools(), "name");
    }

    private static <T> Definition setting(
            String name, Option option, SimpleType<T> type, Function<Settings, @Nullable T> value) {
        Item<Reading> item = new Item<>(name, type, reading -> value.apply(reading.controls.settings()));
        return new Definition(item, "The setting " + option, option);
    }

    private static @Nullable String ignore(Settings settings) {
        Pattern pattern = settings.ignore();
        return pattern == null ? null : pattern.pattern();
    }

    /** A statement's key as the index of {@code Statements} has it, so that a client can look the statement up. */
    private static <R> List<Column<R>> withUser(List<Column<R>> columns) {
        return columns.stream()
                .map(column -> column.name().equals("user")
                        ? Column.<R>text("user", row -> Objects.toString(column.value(row), ""))
                        : column)
                .toList();
    }

    private static <R> OpenRows<R> flat(String typeName, List<Column<R>> columns) throws OpenDataException {
        return new OpenRows<>(typeName, columns, List.of());
    }

    /** A table of {@code key} and {@code value}, which is how an MXBean shows a map. */
    private static <R, V> Item<R> map(String name, SimpleType<V> valueType, Function<R, Map<String, V>> map)
            throws OpenDataException {
        List<Item<Map.Entry<String, V>>> items = List.of(
                new Item<>("key", SimpleType.STRING, Map.Entry::getKey),
                new Item<>("value", valueType, Map.Entry::getValue));
        return new OpenRows<>(name, List.of(), items)
                .table(name, row -> List.copyOf(map.apply(row).entrySet()), "key");
    }
}
