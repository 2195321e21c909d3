package io.jdbcstat.show.text;

import static java.util.stream.Collectors.joining;

import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Change;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.analysis.StatementDiff;
import io.jdbcstat.stats.analysis.StatementDiff.Status;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A diff as text, to paste into a ticket. */
public final class DiffText {
    /** From here on, a factor reads better than a percentage. */
    private static final double MANY_TIMES = 9;

    /** Without a limit, only so many rows are listed of those that are gone, and of those that differ by chance. */
    private static final int FEW_ROWS = 5;

    private DiffText() {}

    /** The chosen statements: those that changed, the most added time first, and only then the noise. */
    public static List<StatementDiff> statements(Diff diff, Selection selection) {
        return diff.statements().stream()
                .filter(row -> selection.matches(row.statement()))
                .sorted(Comparator.comparing(row -> row.status() == Status.NOISE))
                .limit(selection.limit())
                .toList();
    }

    public static void add(Page page, Diff diff, Selection selection) {
        Predicate<StatementDiff> leftOut = selection.narrows() ? row -> false : ofStartUp(diff);
        List<StatementDiff> listed = statements(diff, selection.withLimit(Selection.NO_LIMIT)).stream()
                .filter(leftOut.negate())
                .toList();
        ClassNames classes =
                ClassNames.of(diff.after().snapshot(), diff.before().snapshot());
        page.say("before  " + side(diff.before()))
                .say("after   " + side(diff.after()))
                .say("SQL time each second: " + Phrases.mark(diff.before().exact())
                        + Units.duration(diff.time().before()) + " -> "
                        + Phrases.mark(diff.after().exact()) + figure(diff.time(), Units::duration)
                        + (diff.time().noise() ? ", within noise" : ""))
                .say("Statements: " + counts(diff, leftOut));
        Trouble.incidents(diff.after()).forEach(line -> page.say("The later period has " + line));

        EndpointDiffText.add(page, diff, classes, selection);
        List<StatementDiff> rows = selection.limit() == Selection.NO_LIMIT
                ? worthALook(listed)
                : listed.stream().limit(selection.limit()).toList();
        page.section(Phrases.titled("Statements by added time", rows.size(), listed.size()));
        table(rows)
                .lines(rows, page.width(), row -> origin(classes, row, page.width()))
                .forEach(page::say);
        page.say("Each figure is the later one, with its change unless that is only noise.");
        if (rows.stream().anyMatch(row -> !row.exact())) {
            page.say(Phrases.NOT_EXACT);
        }
        if (diff.before().snapshot().info().dealloc()
                        + diff.after().snapshot().info().dealloc()
                > 0) {
            page.say("Rows were evicted, so a statement that seems new or gone may be inside <other>.");
        }
        Snapshot after = diff.after().snapshot();
        List<Finding> findings = selection.findings(after, diff.newFindings());
        List<Finding> first = findings.stream().limit(selection.limit()).toList();
        new FindingText(page, after).add(Phrases.titled("New findings", first.size(), findings.size()), first, false);
    }

    /** All that is new or changed, the costliest that are gone, and a little of the noise. */
    private static List<StatementDiff> worthALook(List<StatementDiff> listed) {
        Stream<StatementDiff> gone = listed.stream()
                .filter(row -> row.status() == Status.GONE)
                .sorted(Comparator.comparingDouble(row -> row.time().added()));
        Stream<StatementDiff> noise = listed.stream().filter(row -> row.status() == Status.NOISE);
        List<StatementDiff> few =
                Stream.concat(gone.limit(FEW_ROWS), noise.limit(FEW_ROWS)).toList();
        return listed.stream()
                .filter(row -> row.status() == Status.NEW || row.status() == Status.CHANGED || few.contains(row))
                .toList();
    }

    /** What runs once has no rate. It is listed only if it has changed, or is new and no DDL. */
    private static Predicate<StatementDiff> ofStartUp(Diff diff) {
        StartUp before = new StartUp(diff.before().snapshot());
        StartUp after = new StartUp(diff.after().snapshot());
        return row -> switch (row.status()) {
            case NEW -> after.hasDdl(row.statement());
            case GONE -> before.has(row.statement());
            case NOISE -> after.has(row.statement());
            case CHANGED -> false;
        };
    }

    /** Such as {@code +35%}, or {@code x12}. */
    public static String relative(Change change) {
        double share = change.relative();
        if (Double.isInfinite(share)) {
            return "from 0";
        }
        return share >= MANY_TIMES
                ? "x" + Math.round(1 + share)
                : (share < 0 ? "-" : "+") + Math.round(100 * Math.abs(share)) + "%";
    }

    private static TextTable<StatementDiff> table(List<StatementDiff> rows) {
        TextTable<StatementDiff> table = new TextTable<StatementDiff>()
                .left("status", row -> row.status().toString())
                .right(
                        "added/s",
                        row -> Phrases.mark(row.exact())
                                + (row.time().added() > 0 ? "+" : "")
                                + Units.duration(row.time().added()))
                .right("calls/s", row -> Phrases.mark(row.exact()) + calls(row))
                .right("mean", row -> perCall(row, row.mean(), PeriodRow::mean, Units::duration));
        table.right("p99", row -> perCall(row, row.p99(), side -> side.percentile(0.99), Units::duration));
        dropUnless(table, rows.stream().anyMatch(row -> changed(row.p99()) && !changed(row.mean())));
        table.right("rows/call", row -> perCall(row, row.rowsPerCall(), PeriodRow::rowsPerCall, Units::number));
        dropUnless(table, rows.stream().anyMatch(row -> changed(row.rowsPerCall())));
        table.right(
                "errors",
                row -> perCall(row, row.errors(), PeriodRow::errorsPerCall, share -> Units.number(100 * share) + "%"));
        dropUnless(table, rows.stream().anyMatch(row -> changed(row.errors())));
        return StatementColumns.add(
                table,
                rows,
                row -> row.statement().key(),
                row -> row.statement().query());
    }

    private static List<String> origin(ClassNames classes, StatementDiff row, int width) {
        return row.status() == Status.NOISE ? List.of() : StatementTable.under(classes, row.statement(), width);
    }

    /** A narrow terminal must not lose the one column that says why a row has changed. */
    private static void dropUnless(TextTable<StatementDiff> table, boolean telling) {
        if (!telling) {
            table.droppable();
        }
    }

    static boolean changed(@Nullable Change change) {
        return change != null && !change.noise();
    }

    private static String calls(StatementDiff row) {
        return row.before() == null || row.after() == null
                ? Units.number(row.calls().after())
                : figure(row.calls(), Units::number);
    }

    /** With nothing to compare, as for a new statement, the later figure stands alone. */
    private static @Nullable String perCall(
            StatementDiff row,
            @Nullable Change change,
            Function<PeriodRow, @Nullable Double> of,
            DoubleFunction<String> unit) {
        if (row.after() == null || row.after().calls() == 0) {
            return null;
        }
        if (change != null) {
            return Phrases.mark(row.exact()) + figure(change, unit);
        }
        Double after = of.apply(row.after());
        return after == null ? null : Phrases.mark(row.exact()) + unit.apply(after);
    }

    static String figure(Change change, DoubleFunction<String> unit) {
        String after = unit.apply(change.after());
        return change.noise() || after.equals(unit.apply(change.before())) ? after : after + " " + relative(change);
    }

    private static String side(Period period) {
        return Phrases.origin(period.snapshot()) + ": " + Phrases.span(period)
                + (period.snapshot().sources().size() > 1 ? "; rates of the mean JVM" : "");
    }

    private static String counts(Diff diff, Predicate<StatementDiff> leftOut) {
        List<StatementDiff> listed =
                diff.statements().stream().filter(leftOut.negate()).toList();
        int others = diff.statements().size() - listed.size();
        return Arrays.stream(Status.values())
                .map(status ->
                        listed.stream().filter(row -> row.status() == status).count()
                                + (status == Status.NOISE ? " within noise" : " " + status))
                .collect(joining(
                        ", ", "", others == 0 ? "" : "; " + others + " of the start-up, which only --filter lists"));
    }
}
