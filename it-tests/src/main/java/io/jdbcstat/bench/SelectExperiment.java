package io.jdbcstat.bench;

import io.jdbcstat.bench.Comparison.Cost;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.Script;
import java.util.ArrayList;
import java.util.List;

/** One select by key on PostgreSQL, as in pgbench's select-only script: in each mode, and at each sample rate. */
final class SelectExperiment {
    private static final List<Load> MODES =
            Script.MODES.stream().map(mode -> new Load(mode, 1)).toList();
    private static final List<String> SWEEP = List.of("auto", "1", "0.75", "0.5", "0.25", "0");

    private SelectExperiment() {}

    static void run(Lab lab, Report report) throws Exception {
        report.text("One client repeats one select on PostgreSQL: prepared once, prepared each time (extended), or"
                + " with its value in the text (simple). The same JVMs run all the rates.");
        Fleet fleet = new Fleet(lab, lab.postgres())
                .with(2, List.of(Setup.NO_AGENT, Setup.NO_AGENT_AGAIN, Setup.AUTO))
                .warmUp(report, MODES, 4000, 0.5);
        List<Contender> all = new ArrayList<>();
        for (Load load : MODES) {
            all.add(fleet.contender(Setup.NO_AGENT, load));
            all.add(fleet.contender(Setup.NO_AGENT_AGAIN, load));
            ratesOf(load).forEach(rate -> all.add(atRate(fleet, load, rate)));
        }

        Comparison comparison = new Comparison(lab, report, all);
        for (Load load : MODES) {
            Contender baseline = fleet.contender(Setup.NO_AGENT, load);
            Contender again = fleet.contender(Setup.NO_AGENT_AGAIN, load);
            Cost noise = comparison.addRow(load.script().label() + ", no agent again", again, baseline, Cost.NOTHING);
            for (String rate : ratesOf(load)) {
                Contender contender = atRate(fleet, load, rate);
                comparison.addRow(contender.name(), contender, baseline, noise);
            }
        }
    }

    private static List<String> ratesOf(Load load) {
        return load.script() == Script.PREPARED ? SWEEP : List.of("auto");
    }

    private static Contender atRate(Fleet fleet, Load load, String rate) {
        String name = load.script().label() + (rate.equals("auto") ? ", `auto`" : ", rate " + rate);
        return fleet.contender(Setup.AUTO, load).prepared(name, new Preparation.SampleRate(rate));
    }
}
