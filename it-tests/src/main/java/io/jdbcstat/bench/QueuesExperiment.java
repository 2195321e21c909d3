package io.jdbcstat.bench;

import io.jdbcstat.bench.Case.Load;
import io.jdbcstat.bench.Case.Watcher;
import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Machine;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** The pipeline beside a table of spinlocks, the aggregator's capacity, and false sharing. */
final class QueuesExperiment {
    private static final Load ALONE = Load.prepared(1, 1);
    private static final Load MANY_STATEMENTS = Load.prepared(1, 1000);
    private static final Load EVERY_CORE = Load.prepared(Machine.CORES, 1);
    private static final Watcher ALL = Watcher.agent("1");
    private static final Watcher AUTO = Watcher.agent("auto");

    private static final double SHARING_LIMIT_IN_C = 0.15;
    private static final double PUBLISHED_PER_SECOND = 1_015_425;

    /** What {@code auto} samples each second: of one hot statement, and of all the hot ones together. */
    private static final double AUTO_FOR_ONE = 10_000;

    private static final double AUTO_FOR_ALL = 200_000;

    /** An assumption for the calculation: a sample that comes from another socket costs this many times more. */
    private static final int FAR_MEMORY = 5;

    private QueuesExperiment() {}

    static void run(Lab lab) throws Exception {
        boolean full = lab.form == Form.FULL;
        TreeSet<Integer> threadCounts = new TreeSet<>(List.of(1, Machine.CORES, 32));
        if (full) {
            threadCounts.add(8);
        }
        List<Case> cases = new ArrayList<>();
        for (int threads : threadCounts) {
            Load load = Load.prepared(threads, 1);
            for (String rate : full ? List.of("1", "0.75", "0.5", "0.25", "0") : List.of("1", "0.25")) {
                cases.addAll(List.of(load.under(Watcher.agent(rate)), load.under(Watcher.spinlock(rate))));
            }
            cases.add(load.under(AUTO));
            if (threads == 1 || threads == Machine.CORES) {
                cases.add(load.under(Watcher.SHARED_LINE));
            }
        }
        cases.add(MANY_STATEMENTS.under(ALL));
        Costs costs = new Costs(lab, cases, 50);
        lab.report.text("These threads do nothing but execute. At a numeric rate they can outrun the aggregator, and"
                + " \"Counted\" shows what was dropped; the spinlocks drop nothing.");

        Targets drain = new Targets(lab.report, "The aggregator", "Its thread's CPU time for each sample, at rate 1.");
        drain.atMost("1 statement: C", nanosForASample(costs, ALONE).times(1 / costs.c()), 0.4);
        drain.atMost(
                "1,000 statements: C", nanosForASample(costs, MANY_STATEMENTS).times(1 / costs.c()), 0.4);
        checkSharing(lab, costs);
        calculateHeadroom(lab, costs);
    }

    private static Readings nanosForASample(Costs costs, Load load) {
        return costs.of(load.under(ALL), Figure.AGGREGATOR_NANOS).over(costs.of(load.under(ALL), Figure.SAMPLED));
    }

    private static void checkSharing(Lab lab, Costs costs) {
        Interval control = dearerOnEveryCore(costs, Watcher.SHARED_LINE);
        Interval ours = dearerOnEveryCore(costs, AUTO);
        Verdict verdict = Verdict.atMost(ours, SHARING_LIMIT_IN_C);
        boolean sensitive = control.low() > SHARING_LIMIT_IN_C;
        new Targets(
                        lab.report,
                        "False sharing",
                        "How much more is added to an execution with a thread on every core than with one thread,"
                                + " after a collection has packed their objects together. The control, whose threads"
                                + " write to one cache line, adds " + control.show(2) + " C more; the check counts only"
                                + " if that is over the limit.")
                .add(
                        "jdbcstat, auto: C",
                        ours,
                        SHARING_LIMIT_IN_C,
                        verdict == Verdict.MET && !sensitive ? Verdict.NOT_RESOLVED : verdict);
    }

    private static Interval dearerOnEveryCore(Costs costs, Watcher watcher) {
        return costs.added(EVERY_CORE.under(watcher), Figure.NANOS)
                .minus(costs.added(ALONE.under(watcher), Figure.NANOS))
                .times(1 / costs.c())
                .interval();
    }

    private static void calculateHeadroom(Lab lab, Costs costs) {
        double nanos = Math.max(
                nanosForASample(costs, ALONE).median(),
                nanosForASample(costs, MANY_STATEMENTS).median());
        lab.report.section(
                "192 cores: a calculation, not a measurement",
                "At " + Interval.number(nanos, 1) + " ns, the dearer figure above, the aggregator drains "
                        + Interval.number(1e9 / nanos, 0) + " samples a second. Headroom is that over what it would get"
                        + " from the published 1,015,425 executions a second. The last column assumes that memory on"
                        + " another socket makes a sample " + FAR_MEMORY + " times dearer.");
        Table table = lab.report.table("Setting", "Samples a second", "Headroom", "With far memory");
        addHeadroom(table, "rate 1", PUBLISHED_PER_SECOND, nanos);
        addHeadroom(table, "`auto`, one hot statement", AUTO_FOR_ONE, nanos);
        addHeadroom(table, "`auto`, 20 or more hot statements", AUTO_FOR_ALL, nanos);
    }

    private static void addHeadroom(Table table, String setting, double perSecond, double nanos) {
        double headroom = 1e9 / nanos / perSecond;
        table.row(
                setting,
                Interval.number(perSecond, 0),
                Interval.number(headroom, 1) + " times",
                Interval.number(headroom / FAR_MEMORY, 1) + " times");
    }
}
