package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Plot;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import java.util.List;

/** The table and plot of throughput against a baseline. */
final class Throughputs {
    static final String NO_AGENT = "no agent";
    static final String TWIN = "no agent, again";

    private final Report report;
    private final double target;
    private final Table table;
    private final Plot plot;

    Throughputs(Report report, double target, String whose) {
        this.report = report;
        this.target = target;
        String percent = Interval.number(100 * target, 1) + "%";
        report.section(
                "Throughput",
                "Target: " + whose + " at least " + percent + ". Each group's first row is the baseline; its second is"
                        + " the same again, and gives the resolution. Medians of paired rounds, with 95% intervals.");
        table = report.table("Load", "Contender", "Per second", "Kept, %", "CPU added to each, ns", "Verdict");
        plot = report.plot("Throughput kept", "% of the baseline", 100 * target, "target " + percent);
    }

    static String clients(int count) {
        return count == 1 ? "1 client" : count + " clients";
    }

    /** A contender that sets the agent's rate before each slice. */
    static Contender atRate(Jvm agent, String rate, Contender.Turn slice) {
        return new Contender("jdbcstat, " + rate, () -> {
            agent.ask("rate", rate);
            return slice.take();
        });
    }

    /** @param all the baseline, its twin, then the others */
    void add(String load, List<Contender> all, List<Contender> judged) {
        Contender baseline = all.get(0);
        Contender twin = all.get(1);
        double resolution = twin.ratio(Figure.PER_SECOND, baseline).reachFrom(1);
        String rounds = baseline.of(Figure.PER_SECOND).values().size() + " rounds";
        table.row(load, baseline.name, perSecond(baseline), "", "", rounds);
        for (Contender each : all.subList(1, all.size())) {
            String verdict = "";
            if (each.equals(twin)) {
                verdict = "resolution " + Interval.number(100 * resolution, 1) + "%";
            } else if (judged.contains(each)) {
                verdict = report.judge(Verdict.keeps(each.ratio(Figure.PER_SECOND, baseline), target, resolution));
            }
            Interval kept = each.of(Figure.PER_SECOND)
                    .over(baseline.of(Figure.PER_SECOND))
                    .times(100)
                    .interval();
            Interval cpu = each.added(Figure.CPU_NANOS, baseline).interval();
            table.row(load, each.name, perSecond(each), kept.show(1), cpu.show(0), verdict);
            plot.add(load, each.name, kept, each.name.startsWith("jdbcstat"));
        }
    }

    private static String perSecond(Contender contender) {
        return Interval.number(contender.of(Figure.PER_SECOND).median(), 0);
    }
}
