package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the sections of a snapshot as records, and lets go of them whenever they fill a part. */
final class SnapshotReader {
    private static final int FRAME_BYTES = 48;

    private final long partBytes;
    private Consumer<Snapshot> overflow = part -> {};
    private SnapshotRecords records = new SnapshotRecords();

    // Every part has these.
    private @Nullable Info info;
    private final List<String> frames = new ArrayList<>();
    private long frameBytes;
    private boolean statementsSeen;

    private final List<StatementStats> statements = new ArrayList<>();
    private final List<EndpointStats> endpoints = new ArrayList<>();
    private final List<Activity> activity = new ArrayList<>();
    private final List<Incident> incidents = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<TransactionStats> transactions = new ArrayList<>();
    private final List<PoolStats> pools = new ArrayList<>();
    private final List<Window> windows = new ArrayList<>();
    private final List<SourceTotals> sources = new ArrayList<>();
    private @Nullable BorrowTimeout lastBorrowTimeout;
    private @Nullable Coverage coverage;

    SnapshotReader(long partBytes) {
        this.partBytes = partBytes;
    }

    void onOverflow(Consumer<Snapshot> next) {
        overflow = next;
    }

    void section(JsonInput json, String name) throws IOException {
        String path = "." + name;
        switch (name) {
            case "info" -> info = records.info(json.entry(path));
            case "statements" -> {
                statementsSeen = true;
                entries(json, path, statements, entry -> records.statement(entry));
            }
            case "endpoints" -> json.items(path, (input, itemPath) -> new Endpoint(input, itemPath).read());
            case "activity" -> entries(json, path, activity, ActivityJson::activity);
            case "incidents" -> entries(json, path, incidents, ActivityJson::incident);
            case "findings" -> entries(json, path, findings, entry -> records.finding(entry));
            case "transactions" -> entries(json, path, transactions, entry -> records.transactions(entry));
            case "pools" -> entries(json, path, pools, entry -> records.pool(entry));
            case "sources" -> entries(json, path, sources, entry -> records.source(entry));
            case "windows" -> json.items(path, (input, itemPath) -> new Minute(input, itemPath).read());
            case "last_borrow_timeout" -> readBorrowTimeout(json, path);
            case "coverage" -> coverage = CoverageJson.read(json.entry(path));
            case "frames" -> json.items(path, this::readFrame);
            default -> json.skipValue();
        }
    }

    /** What has been collected since the last part. */
    Snapshot take() throws BadSnapshotException {
        if (info == null || !statementsSeen) {
            throw BadSnapshotException.foreign("it has no \"info\" or no \"statements\"");
        }
        records.nameFrames(frames);
        records = new SnapshotRecords();
        BorrowTimeout timeout = lastBorrowTimeout;
        lastBorrowTimeout = null;
        return new Snapshot(
                info,
                drain(statements),
                drain(activity),
                drain(findings),
                drain(transactions),
                drain(pools),
                drain(windows),
                timeout,
                drain(sources),
                drain(endpoints),
                drain(incidents),
                coverage);
    }

    private <T> void entries(JsonInput json, String path, List<T> list, JsonObject.Mapper<T> mapper)
            throws IOException {
        json.items(path, (input, itemPath) -> {
            list.add(mapper.map(json.entry(itemPath)));
            handOverIfFull(json);
        });
    }

    private void handOverIfFull(JsonInput json) throws BadSnapshotException {
        if (json.heldBytes() > partBytes) {
            json.release();
            // A tool may have moved the statements behind a large section.
            statementsSeen = true;
            overflow.accept(take());
        }
    }

    /** It lists every waiting thread and holds no count, so it is no reason to give up the rest. */
    private void readBorrowTimeout(JsonInput json, String path) throws IOException {
        try {
            lastBorrowTimeout = records.borrowTimeout(json.entry(path));
        } catch (JsonInput.TooLargeException leftOut) {
            json.skipRestOfSection();
        }
    }

    /** Frames past what a part may hold read as a cut in their stack. */
    private void readFrame(JsonInput json, String path) throws IOException {
        String frame = json.text(path);
        JsonInput.checkValues(frames.size() + 1);
        frameBytes += FRAME_BYTES + frame.length();
        if ((long) frames.size() * Integer.BYTES > partBytes) {
            throw new JsonInput.TooLargeException();
        }
        frames.add(frameBytes > partBytes ? CallPath.CUT : frame);
    }

    private static <T> List<T> drain(List<T> list) {
        List<T> taken = List.copyOf(list);
        list.clear();
        return taken;
    }

    /** An entry that can have an item for each statement, so it is read item by item and may span several parts. */
    private abstract class LongEntry {
        final JsonInput json;
        final String path;
        final Map<String, @Nullable Object> heading = new HashMap<>();

        LongEntry(JsonInput json, String path) {
            this.json = json;
            this.path = path;
        }

        abstract void readField(String name) throws IOException;

        /** Adds the items so far; false if the fields that say whose they are have not been read yet. */
        abstract boolean addPiece() throws BadSnapshotException;

        abstract void addLastPiece() throws BadSnapshotException;

        final void read() throws IOException {
            json.fields(path, (input, name) -> readField(name));
            addLastPiece();
            handOverIfFull(json);
        }

        final void readHeading(String name) throws IOException {
            heading.put(name, json.tree());
            requireRoom();
        }

        final <T> void readList(String name, List<T> list, JsonObject.Mapper<T> mapper) throws IOException {
            json.items(path + "." + name, (input, itemPath) -> {
                list.add(mapper.map(json.entry(itemPath)));
                if (json.heldBytes() > partBytes && addPiece()) {
                    handOverIfFull(json);
                }
                requireRoom();
            });
        }

        private void requireRoom() {
            if (json.heldBytes() / 2 > partBytes) {
                throw new JsonInput.TooLargeException();
            }
        }
    }

    private final class Minute extends LongEntry {
        private final List<WindowRow> rows = new ArrayList<>();
        private final List<WindowEndpoint> gains = new ArrayList<>();

        Minute(JsonInput json, String path) {
            super(json, path);
        }

        @Override
        void readField(String name) throws IOException {
            switch (name) {
                case "start", "observed_ms", "length_ms", "peak_load", "time_by_jvm" -> readHeading(name);
                case "statements" -> readList(name, rows, row -> records.windowRow(row));
                case "endpoints" -> readList(name, gains, SnapshotRecords::windowEndpoint);
                default -> json.skipValue();
            }
        }

        @Override
        boolean addPiece() throws BadSnapshotException {
            if (!heading.containsKey("start")) {
                return false;
            }
            addLastPiece();
            // The pieces of a minute are added up.
            heading.remove("observed_ms");
            return true;
        }

        @Override
        void addLastPiece() throws BadSnapshotException {
            JsonObject window = JsonObject.of(path, heading);
            windows.add(SnapshotRecords.window(window, drain(rows), drain(gains)));
        }
    }

    /** {@code <none>} may list every statement. Only the last piece has the endpoint's own figures. */
    private final class Endpoint extends LongEntry {
        private final List<EndpointStatement> byStatement = new ArrayList<>();

        Endpoint(JsonInput json, String path) {
            super(json, path);
        }

        @Override
        void readField(String name) throws IOException {
            if (name.equals("by_statement")) {
                readList(name, byStatement, item -> records.endpointStatement(item));
            } else {
                readHeading(name);
            }
        }

        @Override
        boolean addPiece() throws BadSnapshotException {
            JsonObject endpoint = JsonObject.of(path, heading);
            if (info == null || !endpoint.has("name") || !endpoint.has("kind")) {
                return false;
            }
            endpoints.add(new EndpointStats(
                    endpoint.text("name"),
                    endpoint.text("kind"),
                    true,
                    Totals.NONE,
                    0,
                    Distribution.NONE,
                    drain(byStatement),
                    List.of(),
                    info.takenAt()));
            return true;
        }

        @Override
        void addLastPiece() throws BadSnapshotException {
            endpoints.add(records.endpoint(JsonObject.of(path, heading), drain(byStatement)));
        }
    }
}
