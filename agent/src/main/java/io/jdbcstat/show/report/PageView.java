package io.jdbcstat.show.report;

import static io.jdbcstat.stats.format.Column.id;
import static io.jdbcstat.stats.format.Column.number;
import static io.jdbcstat.stats.format.Column.text;

import io.jdbcstat.show.text.ClassNames;
import io.jdbcstat.show.text.CoverageText;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.sql.display.SqlLayout;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.analysis.FindingOrder;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the page needs beside the snapshot, as JSON. The code that serves the terminal works it out, so that the page's
 * script has no shortener, grouping or list of libraries of its own. Only the page that holds it reads this format.
 */
final class PageView {
    private static final int SHORT_WIDTH = 100;
    private static final int LAYOUT_WIDTH = 125;

    private static final List<Column<Snapshot>> BINS = List.of(
            number("first_bin_ms", any -> Histogram.MAPPING.value(0) / 1e6),
            number("bin_ratio", any -> Math.pow(Histogram.MAPPING.value(1000) / Histogram.MAPPING.value(0), 0.001)));

    private PageView() {}

    /** {@code leftOut} says what was taken from the snapshot to make the page smaller. */
    static void write(Snapshot snapshot, @Nullable String leftOut, Writer out) throws IOException {
        try (JsonOutput json = new JsonOutput(out, false)) {
            json.object(snapshot, whole -> {
                json.columns(BINS, whole);
                json.field("left_out", leftOut);
                json.field("jvm", whole.info().jvmName());
                json.field("clock_ms", Period.whole(whole).clockMs());
                json.values("warnings", warnings(whole.coverage()));
                writeTexts(whole, json);
                json.values("library_frames", libraryFrames(whole));
                json.values("finding_order", positions(FindingOrder.ranked(whole), numbered(whole.findings())));
                writeGroups("activity", whole.activity(), json);
                BorrowTimeout timeout = whole.lastBorrowTimeout();
                writeGroups("timeout_activity", timeout == null ? List.of() : timeout.activity(), json);
                IncidentView.write(whole, json);
                Waterfalls.write(whole, json);
                new FlameGraph(whole).write(json);
                json.field("counted_twice", Phrases.countsAJvmTwice(whole));
                json.objects(
                        "namesakes",
                        List.copyOf(ClassNames.of(whole).namesakes().entrySet()),
                        one -> {
                            json.field("name", one.getKey());
                            json.field("short", one.getValue());
                        });
            });
        }
    }

    /** The gaps in a day that nobody has asked for are only drawn. */
    private static List<String> warnings(@Nullable Coverage coverage) {
        if (coverage == null) {
            return List.of();
        }
        return CoverageText.warnings(
                coverage.ofPeriod()
                        ? coverage
                        : new Coverage(
                                coverage.asked(), false, List.of(coverage.asked()), List.of(), coverage.unreadable()));
    }

    private static void writeGroups(String name, List<Activity> entries, JsonOutput json) throws IOException {
        IdentityHashMap<Activity, Long> numbers = numbered(entries);
        json.objects(name, ConnectionGroup.of(entries, Frames::isLibrary, entry -> null), group -> {
            json.field("state", group.state());
            json.values("members", positions(group.members(), numbers));
            json.values("sites", group.sites());
        });
    }

    /** Each item's place in one of the snapshot's lists, where two may be equal. */
    private static <T> IdentityHashMap<T, Long> numbered(List<T> items) {
        IdentityHashMap<T, Long> numbers = new IdentityHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            numbers.put(items.get(i), (long) i);
        }
        return numbers;
    }

    private static <T> List<Long> positions(List<T> items, IdentityHashMap<T, Long> numbers) {
        return items.stream()
                .map(item -> Objects.requireNonNull(numbers.get(item)))
                .toList();
    }

    private static void writeTexts(Snapshot snapshot, JsonOutput json) throws IOException {
        Map<Long, String> texts = texts(snapshot);
        Map<Long, String> shortForms = ShortSql.byId(texts, SHORT_WIDTH);
        List<Column<Map.Entry<Long, String>>> columns =
                List.of(id("queryid", Map.Entry::getKey), text("short", entry -> shortForms.get(entry.getKey())));
        json.objects("texts", List.copyOf(texts.entrySet()), entry -> {
            json.columns(columns, entry);
            json.values(
                    "lines",
                    List.of(SqlLayout.of(entry.getValue(), LAYOUT_WIDTH).split("\n", -1)));
        });
    }

    /** By id. A statement that is still running, or was evicted, has a text but no row. */
    private static Map<Long, String> texts(Snapshot snapshot) {
        Map<Long, String> texts = new LinkedHashMap<>();
        snapshot.statements().stream()
                .sorted((a, b) -> Double.compare(b.exec().total(), a.exec().total()))
                .forEach(row -> texts.putIfAbsent(row.key().queryId(), row.query()));
        snapshot.findings().forEach(finding -> texts.putIfAbsent(finding.key().queryId(), finding.query()));
        for (Activity open : allActivity(snapshot)) {
            if (open.queryId() != null && open.query() != null) {
                texts.putIfAbsent(open.queryId(), open.query());
            }
            open.writes().forEach(write -> texts.putIfAbsent(write.queryId(), write.query()));
        }
        return texts;
    }

    private static Set<String> libraryFrames(Snapshot snapshot) {
        Set<String> frames = new LinkedHashSet<>();
        for (StatementStats row : snapshot.statements()) {
            row.callSites().forEach(site -> addFrames(site.stacks(), frames));
            row.slowExamples().forEach(example -> frames.addAll(example.stack()));
        }
        snapshot.pools().forEach(pool -> pool.borrowSites().forEach(site -> addFrames(site.stacks(), frames)));
        snapshot.findings().forEach(finding -> frames.addAll(finding.stack()));
        allActivity(snapshot).forEach(open -> frames.addAll(open.stack()));
        frames.removeIf(frame -> !Frames.isLibrary(frame));
        return frames;
    }

    private static void addFrames(List<CallPath> paths, Set<String> frames) {
        paths.forEach(path -> frames.addAll(path.frames()));
    }

    private static List<Activity> allActivity(Snapshot snapshot) {
        List<Activity> all = new ArrayList<>(snapshot.activity());
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        if (timeout != null) {
            all.addAll(timeout.activity());
        }
        snapshot.incidents().forEach(incident -> all.addAll(incident.entries()));
        return all;
    }
}
