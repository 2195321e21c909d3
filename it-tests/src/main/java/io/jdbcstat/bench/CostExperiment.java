package io.jdbcstat.bench;

import io.jdbcstat.bench.Case.Load;
import io.jdbcstat.bench.Case.Watcher;
import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.forked.Wrapper;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the built agent adds to one execution, against the speed and allocation targets. */
final class CostExperiment {
    private static final Load PREPARED = Load.of(Mode.PREPARED);
    private static final Load EXTENDED = Load.of(Mode.EXTENDED);
    private static final Load SIMPLE = Load.of(Mode.SIMPLE);
    private static final Load MANY_ROWS = new Load(Mode.PREPARED, 1, 1, 101);
    private static final Load SMALL_TABLE = Load.prepared(1, 500);
    private static final Load LARGE_TABLE = Load.prepared(1, 50_000);
    private static final List<Load> CROWDS = List.of(Load.prepared(32, 1), Load.prepared(32, 1000));

    private static final Watcher ALL = Watcher.agent("1");
    private static final Watcher AUTO = Watcher.agent("auto");
    private static final Watcher FEW = Watcher.agent("0.01");
    private static final Watcher OFF = Watcher.agent("0");
    private static final List<Wrapper> PEERS = List.of(Wrapper.DRUID, Wrapper.JAVAMELODY, Wrapper.DATASOURCE_PROXY);

    /** Less than any object; what the few samples and the probes allocate stays under it. */
    private static final double NO_OBJECT_BYTES = 8;

    private final Costs costs;
    private final Targets targets;

    private CostExperiment(Lab lab) throws Exception {
        List<Case> cases = new ArrayList<>();
        for (Load load : List.of(PREPARED, EXTENDED, SIMPLE)) {
            List.of(ALL, AUTO, FEW, OFF).forEach(each -> cases.add(load.under(each)));
            if (lab.form == Form.FULL || load.equals(PREPARED)) {
                cases.add(load.under(Watcher.attached("auto")));
                cases.add(load.under(Watcher.attached("1")));
            }
            PEERS.forEach(peer -> cases.add(load.under(Watcher.wrapper(peer))));
        }
        cases.addAll(List.of(MANY_ROWS.under(ALL), MANY_ROWS.under(AUTO)));
        cases.addAll(List.of(SMALL_TABLE.under(ALL), LARGE_TABLE.under(ALL)));
        CROWDS.forEach(load -> cases.add(load.under(AUTO)));
        costs = new Costs(lab, cases, 110);
        targets = new Targets(
                lab.report,
                "Targets",
                "A time counts only where `calls` is within 2% of what ran, and 1% with 32 threads. The attach path has"
                        + " no target.");
    }

    static void run(Lab lab) throws Exception {
        CostExperiment experiment = new CostExperiment(lab);
        experiment.judgeTimes();
        experiment.judgeAgainstPeers();
        experiment.judgeGrowth();
        experiment.judgeAllocation();
    }

    private void judgeTimes() {
        inC(PREPARED.under(ALL), 1.75);
        inC(PREPARED.under(FEW), 0.25);
        targets.atMost("prepared, jdbcstat, 0: C", costs.addedInC(PREPARED.under(OFF)), 0.1);
        inC(PREPARED.under(AUTO), 0.4);
        inC(EXTENDED.under(AUTO), 0.4);
        CROWDS.forEach(load -> inC(load.under(AUTO), 0.4));
    }

    private void judgeAgainstPeers() {
        shareOfCheapestPeer(SIMPLE.under(ALL), 0.4);
        shareOfCheapestPeer(SIMPLE.under(AUTO), 0.25);
        shareOfCheapestPeer(PREPARED.under(AUTO), 0.1);
        shareOfCheapestPeer(EXTENDED.under(AUTO), 0.1);
    }

    private void judgeGrowth() {
        for (Watcher watcher : List.of(ALL, AUTO)) {
            Readings moreRows = costs.addedInC(MANY_ROWS.under(watcher)).minus(costs.addedInC(PREPARED.under(watcher)));
            targets.atMost(
                    "reading a row, " + watcher.label() + ": C", moreRows.times(1.0 / (MANY_ROWS.rows() - 1)), 0.1);
        }
        targets.atMost(
                "50,000 rows in the table against 500: ratio, with room for cache misses",
                costs.addedInC(LARGE_TABLE.under(ALL)).over(costs.addedInC(SMALL_TABLE.under(ALL))),
                3);
    }

    private void judgeAllocation() {
        Readings fields = costs.added(EXTENDED.under(OFF), Figure.BYTES);
        targets.atMost("fields added to a statement and its result set: bytes", rounded(fields), 32);
        for (Load load : List.of(PREPARED, EXTENDED, SIMPLE)) {
            Readings off = costs.of(load.under(OFF), Figure.BYTES);
            for (Watcher watcher : List.of(ALL, AUTO, FEW)) {
                targets.atMost(
                        load.label() + ", " + watcher.label() + ": bytes beyond the fields",
                        rounded(costs.of(load.under(watcher), Figure.BYTES).minus(off)),
                        watcher.equals(ALL) ? 96 : NO_OBJECT_BYTES);
            }
        }
    }

    /** JMH's own allocation adds a fraction of a byte. */
    private static Readings rounded(Readings bytes) {
        return new Readings(bytes.values().stream().map(Math::rint).toList());
    }

    private void inC(Case measured, double limit) {
        judge(measured, "C", costs.addedInC(measured).interval(), limit);
    }

    private void shareOfCheapestPeer(Case measured, double limit) {
        Case cheapest = PEERS.stream()
                .map(peer -> measured.load().under(Watcher.wrapper(peer)))
                .min(Comparator.comparingDouble(peer -> costs.addedInC(peer).median()))
                .orElseThrow();
        Interval share = costs.addedInC(measured).over(costs.addedInC(cheapest)).interval();
        judge(measured, "share of " + cheapest.watcher().label(), share, limit);
    }

    private void judge(Case measured, String unit, Interval figure, double limit) {
        double lost = costs.of(measured, Figure.COUNTED).interval().reachFrom(1);
        boolean counted = Double.isNaN(lost) || lost <= (measured.load().threads() > 1 ? 0.01 : 0.02);
        String name = measured.load().label() + ", " + measured.watcher().label() + ": " + unit;
        targets.add(
                counted ? name : name + " (`calls` is off by " + Interval.number(100 * lost, 1) + "%)",
                figure,
                limit,
                counted ? Verdict.atMost(figure, limit) : Verdict.MISSED);
    }
}
