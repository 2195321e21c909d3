package io.jdbcstat.bench;

import com.sun.management.OperatingSystemMXBean;
import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Machine;
import io.jdbcstat.bench.report.Plot;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;

/** Latency at a fixed rate that leaves the machine partly idle. */
final class LatencyExperiment {
    private static final int CLIENTS = Math.max(8, 2 * Machine.CORES);
    private static final double LIMIT = 1.01;
    private static final int CALIBRATION_STEPS = 3;

    /** On a machine that is busy anyway, calibration would go down to no load at all. */
    private static final int LEAST_PER_SECOND = 500;

    private final Lab lab;
    private final Table table;
    private final Plot plot;

    private LatencyExperiment(Lab lab) {
        this.lab = lab;
        lab.report.section(
                "Latency from the intended start",
                CLIENTS + " clients, select-only, prepared, Poisson arrivals. Target: p50 and p99 within 1%, or inside"
                        + " the noise that the second run without the agent shows.");
        table = lab.report.table("Load", "Contender", "Latency, µs", "Ratio", "CPU added to each, ns", "Verdict");
        plot = lab.report.plot("Latency against no agent", "ratio", LIMIT, "target " + LIMIT);
    }

    static void run(Lab lab) throws Exception {
        String url = Lab.url(lab.postgres(3 * CLIENTS), Mode.PREPARED);
        LatencyExperiment experiment = new LatencyExperiment(lab);
        Jvm bare = lab.loadJvm(Lab.NO_AGENT);
        Jvm twin = lab.loadJvm(Lab.NO_AGENT);
        Jvm agent = lab.loadJvm(Lab.agent("sample_rate=auto"));
        double most = 0;
        for (Jvm jvm : List.of(agent, twin, bare)) {
            jvm.open(url, new Workload(Script.SELECT_ONLY, Mode.PREPARED, 1, Lab.ACCOUNTS));
            most = Figure.PER_SECOND.in(jvm.closedLoop(CLIENTS, lab.form.scale(1000), lab.form.scale(300)));
            jvm.paced(CLIENTS, (int) most / 2 + 1, 0, lab.form.scale(1000));
        }
        int lead = lab.form.scale(20);
        int slice = lab.form.scale(200);
        for (double share : List.of(0.25, 0.5)) {
            double guess = most * share / 2;
            for (int step = 0; step < CALIBRATION_STEPS; step++) {
                guess *= Math.max(0.5, Math.min(2, share / machineCpu(lab, bare, guess)));
            }
            int rate = Math.max(LEAST_PER_SECOND, (int) guess);
            String load = rate + " a second, " + Interval.number(100 * machineCpu(lab, bare, rate), 0) + "% CPU";
            List<Contender> all = List.of(
                    new Contender(Throughputs.NO_AGENT, () -> bare.paced(CLIENTS, rate, lead, slice)),
                    new Contender(Throughputs.TWIN, () -> twin.paced(CLIENTS, rate, lead, slice)),
                    new Contender("jdbcstat, auto", () -> agent.paced(CLIENTS, rate, lead, slice)));
            lab.form.repeat(7, Contender.interleaved(all));
            for (Map.Entry<String, Figure> percentile :
                    List.of(Map.entry("p50", Figure.P50_MICROS), Map.entry("p99", Figure.P99_MICROS))) {
                experiment.add(load + ": " + percentile.getKey(), percentile.getValue(), all);
            }
        }
    }

    /** The busy share of all cores at this rate. */
    private static double machineCpu(Lab lab, Jvm jvm, double rate) throws IOException {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        // Each call covers the time since the last.
        system.getCpuLoad();
        jvm.paced(CLIENTS, (int) rate + 1, 0, lab.form.scale(400));
        return system.getCpuLoad();
    }

    private void add(String load, Figure percentile, List<Contender> all) {
        Contender bare = all.get(0);
        Contender twin = all.get(1);
        double resolution = twin.ratio(percentile, bare).reachFrom(1);
        table.row(load, bare.name, bare.of(percentile).interval().show(1), "", "", "");
        for (Contender each : all.subList(1, all.size())) {
            Interval ratio = each.ratio(percentile, bare);
            String verdict = each.equals(twin)
                    ? "resolution " + Interval.number(100 * resolution, 1) + "%"
                    : lab.report.judge(Verdict.atMostOrInNoise(ratio, LIMIT, resolution))
                            + (ratio.high() > LIMIT && ratio.median() - 1 <= resolution ? ", inside the noise" : "");
            String cpu = each.added(Figure.CPU_NANOS, bare).interval().show(0);
            table.row(load, each.name, each.of(percentile).interval().show(1), ratio.show(3), cpu, verdict);
            plot.add(load, each.name, ratio, !each.equals(twin));
        }
    }
}
