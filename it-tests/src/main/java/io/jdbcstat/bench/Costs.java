package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Machine;
import io.jdbcstat.bench.report.Plot;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JMH figures of some cases, of their baselines and of C, from passes that run each in turn. */
final class Costs {
    private final Map<Case, List<Map<Figure, Double>>> iterations = new LinkedHashMap<>();
    private final List<Map<Figure, Double>> clock = new ArrayList<>();

    /** Measures the cases, and reports them in one table and one plot. */
    Costs(Lab lab, List<Case> cases, double quickSeconds) throws Exception {
        for (Case each : cases) {
            iterations.putIfAbsent(each.baseline(), new ArrayList<>());
            iterations.putIfAbsent(each, new ArrayList<>());
        }
        List<Case> order = new ArrayList<>(iterations.keySet());
        lab.form.repeat(1, quickSeconds, pass -> {
            clock.addAll(JmhFork.clock(lab));
            for (Case each : order) {
                String name = each.load().label() + ", " + each.watcher().label();
                lab.attempt(name, () -> iterationsOf(each).addAll(JmhFork.of(lab, each)));
            }
            clock.addAll(JmhFork.clock(lab));
            Collections.reverse(order);
        });
        report(lab, cases);
    }

    /** Two clock reads, in nanoseconds. */
    double c() {
        return readings(clock, Figure.NANOS).median();
    }

    Readings of(Case measured, Figure figure) {
        return readings(iterationsOf(measured), figure);
    }

    Readings added(Case measured, Figure figure) {
        return of(measured, figure).minus(of(measured.baseline(), figure));
    }

    /** One thread is judged by its own time; several, by the CPU of the whole process. */
    Readings addedInC(Case measured) {
        return added(measured, measured.load().threads() == 1 ? Figure.NANOS : Figure.CPU_NANOS)
                .times(1 / c());
    }

    private void report(Lab lab, List<Case> cases) {
        lab.report.section(
                "Added to one execution",
                "JMH on a driver that does nothing; "
                        + of(cases.get(0), Figure.NANOS).values().size()
                        + " iterations of each case. C, two reads of `System.nanoTime`, is "
                        + readings(clock, Figure.NANOS).interval().show(1) + " ns. The column in C is the thread's own"
                        + " time for one thread, and the CPU of the whole process for several.");
        Table table = lab.report.table(
                "Load", "Watcher", "In C", "Time, ns", "Process CPU, ns", "Bytes", "Counted", "Sampled");
        Plot plot = lab.report.plot("Added to one execution", "in C, two clock reads", 1, "1 C");
        for (Case each : cases) {
            table.row(
                    each.load().label(),
                    each.watcher().label(),
                    addedInC(each).interval().show(2),
                    // A thread without a core of its own mostly waits for one.
                    each.load().threads() > Machine.CORES
                            ? "-"
                            : added(each, Figure.NANOS).interval().show(1),
                    Interval.number(added(each, Figure.CPU_NANOS).median(), 1),
                    Interval.number(added(each, Figure.BYTES).median(), 1),
                    Interval.number(of(each, Figure.COUNTED).median(), 4),
                    Interval.number(of(each, Figure.SAMPLED).median(), 4));
            boolean ours = each.watcher().agent() != Case.Agent.ABSENT;
            plot.add(each.load().label(), each.watcher().label(), addedInC(each).interval(), ours);
        }
    }

    private List<Map<Figure, Double>> iterationsOf(Case measured) {
        List<Map<Figure, Double>> known = iterations.get(measured);
        if (known == null) {
            throw new IllegalArgumentException("not measured: " + measured);
        }
        return known;
    }

    private static Readings readings(List<Map<Figure, Double>> iterations, Figure figure) {
        return new Readings(iterations.stream().map(figure::in).toList());
    }
}
