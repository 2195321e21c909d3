package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The databases that a period's statements went to. */
public final class DatabaseText {
    /** A longer label would leave the statement beside it no room. */
    private static final int LABEL_CHARS = 16;

    private record Database(String name, double time, double endedTime, double calls, long errors, boolean exact) {
        static Database of(String name, List<PeriodRow> rows) {
            List<PeriodRow> outer =
                    rows.stream().filter(row -> row.key().toplevel()).toList();
            return new Database(
                    name,
                    outer.stream().mapToDouble(PeriodRow::total).sum(),
                    outer.stream()
                            .mapToDouble(row -> row.gain().endedExecTime())
                            .sum(),
                    rows.stream().mapToDouble(PeriodRow::calls).sum(),
                    rows.stream().mapToLong(row -> row.gain().errors()).sum(),
                    rows.stream().allMatch(PeriodRow::exact));
        }
    }

    private DatabaseText() {}

    /** Tells one slow statement from a slow server. */
    public static void table(Page page, Workload workload) {
        List<Database> databases = named(workload.rows())
                .collect(groupingBy(row -> row.key().db()))
                .entrySet()
                .stream()
                .map(db -> Database.of(db.getKey(), db.getValue()))
                .sorted(Comparator.comparingDouble(Database::time).reversed().thenComparing(Database::name))
                .toList();
        page.table(
                "Databases",
                new TextTable<Database>()
                        .right(
                                "share",
                                db -> Phrases.marked(
                                        workload.period().exact(), Units.percent(db.time, workload.totalTime())))
                        .right("calls/s", db -> Phrases.rate(workload.period().perClockSecond(db.calls), db.exact))
                        .right(
                                "time/call",
                                db -> db.calls == 0
                                        ? null
                                        : Phrases.marked(db.exact, duration(db.endedTime / db.calls)))
                        .right("errors", db -> Long.toString(db.errors))
                        .left("db", Database::name),
                databases);
    }

    static String target(StatementKey key) {
        return Phrases.target(key.db(), key.user());
    }

    /** For the {@link #target} of each of these rows, the least of it that tells it from the others. */
    static Map<String, String> labels(List<PeriodRow> rows) {
        return labelsOf(rows.stream().map(PeriodRow::key).toList());
    }

    static Map<String, String> labelsOf(List<StatementKey> keys) {
        Map<String, StatementKey> targets = keys.stream()
                .filter(key -> !key.equals(StatementKey.OTHER))
                .collect(toMap(DatabaseText::target, key -> key, (first, second) -> first));
        List<Function<StatementKey, String>> forms = List.of(
                DatabaseText::name,
                key -> Phrases.target(name(key), key.user()),
                key -> key.db().replaceFirst("^.*?//", ""));
        Function<StatementKey, String> form = forms.stream()
                .filter(one -> targets.values().stream().map(one).distinct().count() == targets.size())
                .findFirst()
                .orElse(key -> Phrases.target(key.db(), key.user()));
        return cut(
                targets.entrySet().stream().collect(toMap(Map.Entry::getKey, target -> form.apply(target.getValue()))));
    }

    /** The first piece of the labels in which all differ; they stay whole if there is none. */
    private static Map<String, String> cut(Map<String, String> labels) {
        int longest = labels.values().stream().mapToInt(String::length).max().orElse(0);
        for (int from = 0; from < longest; from += LABEL_CHARS / 2) {
            Map<String, String> pieces = new HashMap<>();
            for (Map.Entry<String, String> label : labels.entrySet()) {
                pieces.put(label.getKey(), piece(label.getValue(), from));
            }
            if (Set.copyOf(pieces.values()).size() == labels.size()) {
                return pieces;
            }
        }
        return labels;
    }

    private static String piece(String label, int from) {
        int end = Math.min(label.length(), from + LABEL_CHARS);
        int start = Math.max(0, end - LABEL_CHARS);
        return (start > 0 ? "…" : "") + label.substring(start, end) + (end < label.length() ? "…" : "");
    }

    private static String name(StatementKey key) {
        return key.db().substring(key.db().lastIndexOf('/') + 1);
    }

    private static Stream<PeriodRow> named(List<PeriodRow> rows) {
        return rows.stream().filter(row -> !row.key().equals(StatementKey.OTHER));
    }
}
