package io.jdbcstat.show.report;

import io.jdbcstat.show.text.Catalog;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Heaviest;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Database time as a tree: endpoints, below them the application's methods, and last the statements. The costliest box is
 * always the next to be opened, so what the bound leaves out is what costs least.
 */
final class FlameGraph {
    private static final int MAX_BOXES = 4000;
    private static final int MAX_ENDPOINTS = 1000;
    private static final int MAX_CHILDREN = 300;
    private static final int MAX_LINES = 8;

    // A statement's text for a narrow box, and for one with room for little more than its table.
    private static final int NARROW_CHARS = 36;
    private static final int TINY_CHARS = 14;

    enum Kind {
        ENDPOINT,
        METHOD,
        STATEMENT,
        /** Time of an endpoint that is not of executing, or what was left out. */
        OTHER
    }

    /**
     * A path on its way down the tree.
     *
     * @param left how many of its frames, the inner ones, are in no box yet
     */
    private record Descent(List<String> frames, int left, StatementKey statement, double ms) {}

    static final class Box {
        final Kind kind;
        final String name;
        double ms;
        List<Box> children = List.of();

        /** A method's time by the line that it is at. */
        final Map<String, Double> lines = new LinkedHashMap<>(2);

        @Nullable
        StatementKey statement;

        private @Nullable EndpointStats endpoint;
        private List<Descent> below = new ArrayList<>(1);

        private Box(Kind kind, String name, double ms) {
            this.kind = kind;
            this.name = name;
            this.ms = ms;
        }
    }

    final Box root = new Box(Kind.OTHER, "All database time", 0);
    private final EndpointPaths paths;
    private final PriorityQueue<Box> closed = new PriorityQueue<>(Comparator.comparingDouble(box -> -box.ms));
    private final Catalog catalog;
    private final Map<Long, String> texts = new HashMap<>();
    private int boxes;

    FlameGraph(Snapshot snapshot) {
        paths = new EndpointPaths(snapshot);
        catalog = new Catalog(snapshot);
        List<Box> top = new ArrayList<>();
        for (EndpointStats endpoint : snapshot.endpoints()) {
            Box box = new Box(Kind.ENDPOINT, endpoint.name(), endpoint.totalSqlTime());
            box.endpoint = endpoint;
            top.add(box);
        }
        if (top.isEmpty()) {
            snapshot.statements().stream().filter(row -> row.key().toplevel()).forEach(this::addToRoot);
            top = methodsAndStatements(root.below);
        }
        root.ms = top.stream().mapToDouble(box -> box.ms).sum();
        adopt(root, top, MAX_ENDPOINTS);
        while (boxes < MAX_BOXES && !closed.isEmpty()) {
            Box box = closed.remove();
            adopt(box, box.endpoint == null ? methodsAndStatements(box.below) : partsOf(box.endpoint), MAX_CHILDREN);
        }
    }

    void write(JsonOutput json) throws IOException {
        Map<Long, String> narrow = ShortSql.byId(texts, NARROW_CHARS);
        json.object("flame", root, box -> write(box, narrow, json));
    }

    private void write(Box box, Map<Long, String> narrow, JsonOutput json) throws IOException {
        json.field("kind", box.kind.name().toLowerCase(Locale.ROOT));
        json.field("ms", box.ms);
        if (box.statement != null) {
            json.columns(Columns.KEY, box.statement);
            long id = box.statement.queryId();
            json.values("labels", List.of(narrow.getOrDefault(id, ""), ShortSql.of(catalog.query(id), TINY_CHARS)));
            return;
        }
        json.field("name", box.name);
        json.objects("lines", Heaviest.of(box.lines.entrySet(), Map.Entry::getValue, MAX_LINES), line -> {
            json.field("place", line.getKey());
            json.field("ms", line.getValue());
        });
        json.objects("children", box.children, child -> write(child, narrow, json));
    }

    /** The oldest files have no endpoints. */
    private void addToRoot(StatementStats row) {
        List<EndpointPaths.Path> all = new ArrayList<>();
        row.callSites().forEach(site -> EndpointPaths.addAll(site, all));
        double known = all.stream().mapToDouble(EndpointPaths.Path::ms).sum();
        if (row.totalExecTime() > 1.001 * known) {
            all.add(new EndpointPaths.Path(List.of(), row.totalExecTime() - known));
        }
        all.forEach(path -> root.below.add(descent(path, row.key(), "")));
    }

    private List<Box> partsOf(EndpointStats endpoint) {
        List<Descent> descents = new ArrayList<>();
        for (EndpointStatement part : endpoint.byStatement()) {
            paths.of(endpoint.name(), part)
                    .forEach(path -> descents.add(descent(path, part.key(), EndpointPaths.entryOf(endpoint))));
        }
        List<Box> parts = methodsAndStatements(descents);
        parts.add(new Box(Kind.OTHER, "Pool wait", endpoint.totalWaitTime()));
        parts.add(new Box(Kind.OTHER, "Fetch", endpoint.totalFetchTime()));
        parts.add(new Box(Kind.OTHER, "Commit", endpoint.totalCommitTime()));
        double left = endpoint.totalSqlTime()
                - parts.stream().mapToDouble(box -> box.ms).sum();
        if (left > endpoint.totalSqlTime() / 1000) {
            parts.add(new Box(Kind.OTHER, "Still running, or not kept", left));
        }
        return parts;
    }

    /** A stack with nothing of the application, such as a lazy load for a JSON writer, keeps its first frame. */
    private Descent descent(EndpointPaths.Path path, StatementKey statement, String entryMethod) {
        List<String> own =
                path.frames().stream().filter(frame -> !Frames.isLibrary(frame)).toList();
        List<String> frames = own.isEmpty() ? path.frames().stream().limit(1).toList() : own;
        // What calls an endpoint is no part of it.
        int entry = frames.stream().map(paths::methodOf).toList().lastIndexOf(entryMethod);
        return new Descent(frames, entry < 0 ? frames.size() : entry + 1, statement, path.ms());
    }

    private List<Box> methodsAndStatements(List<Descent> descents) {
        Map<Object, Box> found = new LinkedHashMap<>();
        for (Descent one : descents) {
            if (one.left == 0) {
                Box box = found.computeIfAbsent(one.statement, key -> new Box(Kind.STATEMENT, "", 0));
                box.statement = one.statement;
                box.ms += one.ms;
                continue;
            }
            int at = one.left - 1;
            String method = paths.methodOf(one.frames.get(at));
            // Overloads, recursion and a method's own lambdas are one box.
            while (at > 0 && paths.methodOf(one.frames.get(at - 1)).equals(method)) {
                at--;
            }
            String frame = one.frames.get(at);
            Box box = found.computeIfAbsent(method, key -> new Box(Kind.METHOD, method, 0));
            box.ms += one.ms;
            if (frame.endsWith(")") && frame.contains("(")) {
                box.lines.merge(frame.substring(frame.indexOf('(') + 1, frame.length() - 1), one.ms, Double::sum);
            }
            box.below.add(new Descent(one.frames, at, one.statement, one.ms));
        }
        return new ArrayList<>(found.values());
    }

    private void adopt(Box parent, List<Box> candidates, int most) {
        List<Box> all =
                Heaviest.of(candidates.stream().filter(box -> box.ms > 0).toList(), box -> box.ms, candidates.size());
        List<Box> children = new ArrayList<>(all.subList(0, Math.min(most, all.size())));
        for (Box child : children) {
            if (child.statement != null) {
                texts.computeIfAbsent(child.statement.queryId(), catalog::query);
            } else if (child.kind != Kind.OTHER) {
                closed.add(child);
            }
        }
        List<Box> rest = all.subList(children.size(), all.size());
        if (!rest.isEmpty()) {
            children.add(new Box(
                    Kind.OTHER,
                    rest.size() + " more, not in this report",
                    rest.stream().mapToDouble(box -> box.ms).sum()));
        }
        parent.children = children;
        parent.below = List.of();
        boxes += children.size();
    }
}
