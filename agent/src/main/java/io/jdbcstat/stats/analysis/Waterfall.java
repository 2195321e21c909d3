package io.jdbcstat.stats.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An example request as people read it. Each thread's lines stand together. With one thread, the time before, the lines'
 * execution and gaps, and the time after add up to the request's.
 *
 * @param before until the first statement began
 * @param after since the last one ended. Of an old example that was cut, it includes the missing steps
 */
public record Waterfall(double before, List<Line> lines, double after) {
    /** A step, and its piece of the bracket around a loop: empty outside one. */
    public record Line(RequestStep step, String loop) {
        public double end() {
            return endOf(step);
        }
    }

    public static Waterfall of(RequestExample example) {
        List<RequestStep> steps = folded(example.steps());
        List<Line> lines = new ArrayList<>();
        steps.stream()
                .collect(groupingBy(RequestStep::thread, LinkedHashMap::new, toList()))
                .values()
                .forEach(ofThread -> addWithBrackets(ofThread, lines));
        double first = steps.stream().mapToDouble(RequestStep::offset).min().orElse(0);
        double last = steps.stream().mapToDouble(Waterfall::endOf).max().orElse(0);
        return new Waterfall(first, lines, Math.max(0, example.requestTime() - last));
    }

    public boolean hasLoops() {
        return lines.stream().anyMatch(line -> !line.loop.isEmpty());
    }

    public boolean hasThreads() {
        return lines.stream().anyMatch(line -> line.step.thread() != 1);
    }

    /** Old files have each round of a loop, and no ends or gaps. */
    private static List<RequestStep> folded(List<RequestStep> steps) {
        if (steps.isEmpty() || steps.get(0).end() != null) {
            return steps;
        }
        StepFolder folder = new StepFolder();
        Map<StatementKey, StepFolder.Trace> traces = new HashMap<>();
        for (RequestStep step : steps) {
            folder.onThread((int) step.thread());
            folder.add(
                    traces.computeIfAbsent(step.key(), StepFolder.Trace::new),
                    Math.round(step.offset() * 1e6),
                    Math.round(step.totalExecTime() * 1e6),
                    step.calls(),
                    step.rows());
        }
        return folder.steps(0);
    }

    /** A loop is the steps that begin while a repeated one has not ended. */
    private static void addWithBrackets(List<RequestStep> steps, List<Line> lines) {
        double loopEnd = 0;
        boolean open = false;
        for (int i = 0; i < steps.size(); i++) {
            RequestStep step = steps.get(i);
            if (step.calls() > 1 && !step.key().equals(StatementKey.OTHER)) {
                loopEnd = Math.max(loopEnd, endOf(step));
            }
            boolean goesOn = i + 1 < steps.size() && steps.get(i + 1).offset() < loopEnd;
            lines.add(new Line(step, open ? (goesOn ? "│" : "└") : goesOn ? "┌" : ""));
            open = goesOn;
        }
    }

    private static double endOf(RequestStep step) {
        return Objects.requireNonNullElse(step.end(), step.offset() + step.totalExecTime());
    }
}
