package io.jdbcstat.bench;

import io.jdbcstat.bench.Turns.Pace;
import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.Script;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one execution costs on a driver that does nothing. Nothing is pinned here: threads that never wait would starve
 * the aggregator on their core, and could not contend with each other.
 */
final class CostExperiment {
    private static final int STATEMENTS = 20;
    private static final List<Load> MODES =
            Script.MODES.stream().map(mode -> new Load(mode, STATEMENTS)).toList();
    private static final Load CROWD = new Load(Script.PREPARED, 1000, 32, false);
    private static final Load CLOCK = new Load(Script.CLOCK, 0);

    private static final Setup RARELY = Setup.jdbcstat("Rate 0.01", "sample_rate=0.01");

    private static final int WARM_UP_STATEMENTS = 50_000;

    private final Lab lab;
    private final Report report;
    private final Fleet fleet;

    private CostExperiment(Lab lab, Report report, Fleet fleet) {
        this.lab = lab;
        this.report = report;
        this.fleet = fleet;
    }

    static void run(Lab lab, Report report) throws Exception {
        // Both fleets first, so that the rounds can share the time that is left.
        Fleet alone = new Fleet(lab, StubDriver.URL)
                .with(1, Setup.peers())
                .with(1, List.of(Setup.DRUID_POOL, Setup.NO_AGENT_AGAIN))
                .with(2, List.of(Setup.NO_AGENT, Setup.AUTO, RARELY))
                .warmUp(report, MODES, WARM_UP_STATEMENTS, 0.5);
        // Beside 32 busy threads the compiler gets little CPU, so one thread runs their statements too.
        Fleet crowded = new Fleet(lab, StubDriver.URL)
                .with(2, List.of(Setup.NO_AGENT, Setup.AUTO))
                .warmUp(report, List.of(new Load(CROWD.script(), CROWD.statements()), CROWD), WARM_UP_STATEMENTS, 0.3);
        Estimate clock = new CostExperiment(lab, report, alone).measureModes();
        new CostExperiment(lab, report, crowded).measureCrowd(clock);
        measureAggregator(lab, report);
    }

    /** At rate 1 every execution is offered to the aggregator, and those that it took are the samples. */
    private static void measureAggregator(Lab lab, Report report) throws Exception {
        Load load = new Load(CROWD.script(), CROWD.statements());
        Fleet fleet = new Fleet(lab, StubDriver.URL)
                .with(1, List.of(Setup.RATE_1))
                .warmUp(report, List.of(load), 20 * WARM_UP_STATEMENTS, 0.5);
        Jvm jvm = fleet.jvms(Setup.RATE_1).get(0);
        long before = jvm.counts().samples();
        Turn turn = jvm.runWithBackground(load, lab.form.scale(3000));
        double samples = (double) (jvm.counts().samples() - before);
        report.text("At rate 1 on 1,000 statements, the aggregator took "
                + Estimate.number(samples / turn.background().agentNanos() * 1e3, 1)
                + " million executions for each second of its CPU.");
    }

    /** Returns the time of two reads of the clock. */
    private Estimate measureModes() throws IOException, InterruptedException {
        Contender clockReader = fleet.contender(Setup.NO_AGENT, CLOCK);
        for (Jvm jvm : clockReader.jvms()) {
            jvm.run(CLOCK, lab.form.scale(200));
        }
        List<Contender> all = new ArrayList<>(List.of(clockReader));
        for (Load load : MODES) {
            all.addAll(fleet.contenders(load));
        }
        Turns turns = Turns.take(lab, all, new Pace(10, 40, false, 4), 0.7);
        Estimate clock = turns.of(clockReader, Turn::client);

        report.text("One thread runs 20 statements in turn on a driver that does nothing. Nanoseconds added on that"
                + " thread to a query, one row and a close, from " + turns.rounds() + " rounds. Two reads of the"
                + " clock, **C**, take " + clock.show(0) + " ns.");
        Table table = report.table("Contender", "Prepared once", "Prepared each time", "Value in the text");
        Stream.concat(Stream.of(Setup.NO_AGENT_AGAIN, Setup.AUTO, RARELY), Setup.peers().stream())
                .forEach(setup -> table.row(Stream.concat(
                                Stream.of(setup.name()),
                                MODES.stream()
                                        .map(load -> added(turns, setup, load).show(0)))
                        .toArray()));
        Load prepared = new Load(Script.PREPARED, STATEMENTS);
        Load plain = new Load(Script.SIMPLE, STATEMENTS);
        report.atMost(
                "`auto`, prepared: over C", added(turns, Setup.AUTO, prepared).over(clock), 1.6);
        report.atMost(
                "Rate 0.01, prepared: over C", added(turns, RARELY, prepared).over(clock), 0.4);
        report.atMost(
                "`auto`, value in the text: over datasource-proxy",
                added(turns, Setup.AUTO, plain).over(added(turns, Setup.DATASOURCE_PROXY, plain)),
                0.3);
        report.none("`auto`: calls miscounted", Counts.miscountedCalls(fleet.jvms(Setup.AUTO)));
        return clock;
    }

    private void measureCrowd(Estimate clock) throws IOException, InterruptedException {
        Contender baseline = fleet.contender(Setup.NO_AGENT, CROWD);
        Contender auto = fleet.contender(Setup.AUTO, CROWD);
        Turns turns = Turns.take(lab, List.of(baseline, auto), new Pace(10, 400, true, 3), 1);
        Estimate total = turns.added(auto, baseline, turn -> turn.client() + turn.agent() + turn.collector());

        report.text("32 threads run 1,000 prepared statements under `auto`. Nanoseconds of CPU added to an execution,"
                + " from " + turns.rounds() + " rounds.");
        report.table("On their threads", "jdbcstat's threads", "Collector", "In all")
                .row(
                        turns.added(auto, baseline, Turn::client).show(0),
                        turns.added(auto, baseline, Turn::agent).show(0),
                        turns.added(auto, baseline, Turn::collector).show(0),
                        total.show(0));
        report.atMost("32 threads: CPU in all, over C", total.over(clock), 3);
        report.none("32 threads: calls miscounted", Counts.miscountedCalls(auto.jvms()));
        report.none("32 threads: waits", turns.waits(auto));
    }

    private Estimate added(Turns turns, Setup setup, Load load) {
        return turns.added(fleet.contender(setup, load), fleet.contender(setup.baseline(), load), Turn::client);
    }
}
