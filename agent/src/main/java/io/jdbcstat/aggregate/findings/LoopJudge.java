package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.findings.Repeats.Earlier;
import io.jdbcstat.sql.display.Repetition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether statements that repeated together are a misuse. In a request, what they are decides, and rows only
 * name the parent. Outside one, nothing else tells a loop from a worker's steady work, so a select needs a parent.
 */
final class LoopJudge {
    /** A parent has at least this many rows for each repeat. It may have many more, when they share their children. */
    static final double LEAST_ROWS = 0.25;

    /** Across transactions, the rows are the only evidence, and must match more closely. */
    private static final double LEAST_ROWS_ACROSS_UNITS = 0.75;

    private static final double MOST_ROWS_ACROSS_UNITS = 2;

    /** It rests on counts and order alone, since the gate compares the result from run to run. */
    private static final Comparator<Repeats> MOST_TELLING = Comparator.comparing((Repeats one) -> !one.isSelect())
            .thenComparingLong(one -> -one.count)
            .thenComparingLong(one -> one.establishedAt);

    private LoopJudge() {}

    /**
     * Null if there is nothing wrong with them.
     *
     * @param ofRequest all of the request's statements; null outside one
     */
    static @Nullable Loop judge(List<Repeats> together, @Nullable List<Repeats> ofRequest) {
        List<Repeats> oneByOne = new ArrayList<>();
        for (Repeats one : together) {
            if (one.isOneByOne() && !countsAllPages(one, together)) {
                oneByOne.add(one);
            }
        }
        oneByOne.sort(MOST_TELLING);
        for (Repeats lead : oneByOne) {
            Earlier parent =
                    !lead.isSelect() ? null : ofRequest == null ? parentOutside(lead) : parentIn(ofRequest, lead);
            if (parent != null || ofRequest != null || !lead.isSelect()) {
                long repeats = 0;
                long nanos = 0;
                for (Repeats one : oneByOne) {
                    repeats += one.count;
                    nanos += one.nanos;
                }
                return new Loop(
                        lead.statement(),
                        lead.context.path,
                        lead.count,
                        nanos,
                        oneByOne.size() - 1,
                        repeats - lead.count,
                        parent == null ? null : new Loop.Parent(parent.queryId, parent.rows),
                        ofRequest != null || lead.isInOneUnit(),
                        lead.partial);
            }
        }
        return null;
    }

    /** Paging libraries ask for the total with each page. The first page may have a text of its own. */
    private static boolean countsAllPages(Repeats one, List<Repeats> together) {
        for (Repeats other : together) {
            if (one.statement().text.startsWith("select count(")
                    && one.count <= other.count + 1
                    && other.repetition() == Repetition.NEXT_PAGE) {
                return true;
            }
        }
        return false;
    }

    /** In nested loops the parent has itself run many times, and its rows are those of all its runs. */
    private static @Nullable Earlier parentIn(List<Repeats> request, Repeats child) {
        List<Earlier> selects = new ArrayList<>();
        for (int i = request.size() - 1; i >= 0; i--) {
            Repeats other = request.get(i);
            boolean sibling = other.count * 4 > child.count * 3;
            if (other.isSelect() && other.turn == child.turn && other.firstAt < child.establishedAt && !sibling) {
                selects.add(new Earlier(other, other.rows));
            }
        }
        return child.withRows(selects, LEAST_ROWS, Double.MAX_VALUE);
    }

    private static @Nullable Earlier parentOutside(Repeats child) {
        Earlier matching = child.withRows(child.earlier, LEAST_ROWS_ACROSS_UNITS, MOST_ROWS_ACROSS_UNITS);
        if (matching != null || !child.isInOneUnit()) {
            return matching;
        }
        Earlier largest = null;
        for (Earlier select : child.earlier) {
            if (select.unit == child.firstUnit && (largest == null || select.rows > largest.rows)) {
                largest = select;
            }
        }
        return largest;
    }
}
