package io.jdbcstat.stats.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An example request's steps with their gaps. A loop over several statements stands once, with the sums of its rounds.
 * Where several threads worked, each one's lines stand together. */
public final class Waterfall {
    private static final int MAX_LOOP_LENGTH = 6;
    private static final int LEAST_ROUNDS = 3;

    /**
     * A step, or all the rounds of one step of a loop.
     *
     * @param end when its last gap ended, or its last execution if that gap is unknown
     * @param gap the time until the next step that was not spent executing
     * @param loop the mark that ties the lines of a loop together, with the rounds on the first; empty outside a loop
     */
    public record Line(
            StatementKey key,
            double start,
            double end,
            long calls,
            double exec,
            long rows,
            @Nullable Double gap,
            String loop,
            long thread) {
        Line plus(Line later) {
            Double gaps = gap == null || later.gap == null ? gap : Double.valueOf(gap + later.gap);
            return new Line(
                    key,
                    start,
                    later.end,
                    calls + later.calls,
                    exec + later.exec,
                    rows + later.rows,
                    gaps,
                    loop,
                    thread);
        }

        Line marked(String mark) {
            return new Line(key, start, end, calls, exec, rows, gap, mark, thread);
        }
    }

    private Waterfall() {}

    public static List<Line> of(RequestExample example) {
        Map<Long, List<RequestStep>> byThread =
                example.steps().stream().collect(groupingBy(RequestStep::thread, TreeMap::new, toList()));
        boolean endsWithRequest = byThread.size() == 1 && example.missingSteps() == 0;
        return byThread.values().stream()
                .flatMap(steps -> withLoopsFolded(lines(steps, example, endsWithRequest)).stream())
                .toList();
    }

    private static List<Line> lines(List<RequestStep> steps, RequestExample example, boolean endsWithRequest) {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            RequestStep step = steps.get(i);
            boolean last = i == steps.size() - 1;
            double next = last ? example.requestTime() : steps.get(i + 1).offset();
            Double gap = last && !endsWithRequest
                    ? null
                    : Double.valueOf(Math.max(0, next - step.offset() - step.totalExecTime()));
            double end = step.offset() + step.totalExecTime() + (gap == null ? 0 : gap);
            lines.add(new Line(
                    step.key(),
                    step.offset(),
                    end,
                    step.calls(),
                    step.totalExecTime(),
                    step.rows(),
                    gap,
                    "",
                    step.thread()));
        }
        return lines;
    }

    private static List<Line> withLoopsFolded(List<Line> steps) {
        List<Line> lines = new ArrayList<>();
        for (int at = 0; at < steps.size(); ) {
            int length = loopLength(steps, at);
            int rounds = length == 1 ? 1 : rounds(steps, at, length);
            for (int i = 0; i < length; i++) {
                Line sum = steps.get(at + i);
                for (int round = 1; round < rounds; round++) {
                    sum = sum.plus(steps.get(at + round * length + i));
                }
                lines.add(length == 1 ? sum : sum.marked(i == 0 ? rounds + "x ┌" : i == length - 1 ? "└" : "│"));
            }
            at += length * rounds;
        }
        return lines;
    }

    /** The steps in one round of the loop that begins here; 1 if none does. */
    private static int loopLength(List<Line> steps, int at) {
        return IntStream.rangeClosed(2, MAX_LOOP_LENGTH)
                .filter(length -> rounds(steps, at, length) >= LEAST_ROUNDS)
                .findFirst()
                .orElse(1);
    }

    private static int rounds(List<Line> steps, int at, int length) {
        int end = at + length;
        while (end < steps.size() && steps.get(end).key.equals(steps.get(end - length).key)) {
            end++;
        }
        return (end - at) / length;
    }
}
