package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.forked.HeapFiller;
import io.jdbcstat.bench.forked.OneQuery;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Plot;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import io.jdbcstat.testbed.Project;
import io.jdbcstat.testbed.SpringBootJar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the agent costs apart from executions: idle CPU, retained heap and start-up. */
final class FootprintExperiment {
    private static final List<String> AGENT = Lab.agent("sample_rate=auto");
    private static final double START_UP_SHARE = 0.2;

    private record Texts(int count, int chars, int executions) {}

    private FootprintExperiment() {}

    static void run(Lab lab) {
        lab.attempt("idle CPU", () -> measureIdleCpu(lab));
        lab.attempt("retained heap", () -> measureHeap(lab));
        lab.attempt("start-up", () -> measureStartUp(lab));
    }

    private static void measureIdleCpu(Lab lab) throws Exception {
        String url = "jdbc:h2:mem:idle;DB_CLOSE_DELAY=-1";
        Jvm jvm = lab.loadJvm(AGENT);
        jvm.ask("create", url, 100);
        jvm.open(url, new Workload(Script.SELECT_ONLY, Mode.PREPARED, 100, 100));
        jvm.closedLoop(8, 0, lab.form.scale(300));
        jvm.ask("idle", lab.form.scale(1000));
        Contender idle = new Contender("idle", () -> jvm.ask("idle", lab.form.scale(500)));
        lab.form.repeat(3, Contender.interleaved(List.of(idle)));
        jvm.stop();
        new Targets(lab.report, "Idle CPU", "All Java threads, after some traffic, with 8 connections left open.")
                .atMost(
                        "% of a core",
                        idle.of(Figure.CPU_NANOS).over(idle.of(Figure.NANOS)).times(100), 0.5);
    }

    private static void measureHeap(Lab lab) throws IOException {
        Targets targets = new Targets(
                lab.report, "Retained heap", "After a full collection, less that of the program without the agent.");
        double bare = Figure.BYTES.in(
                lab.start(Lab.NO_AGENT, HeapFiller.class, 1, 200, 1, false).next());
        addHeap(lab, targets, bare, new Texts(1, 200, 1), 32);
        addHeap(lab, targets, bare, new Texts(5000, 200, lab.form.scale(20)), 32);
        addHeap(lab, targets, bare, new Texts(lab.form.scale(1_000_000), 200, 1), 64);
        addHeap(lab, targets, bare, new Texts(lab.form.scale(1000), 1_000_000, 1), 64);
    }

    private static void addHeap(Lab lab, Targets targets, double bare, Texts job, int megabytes) throws IOException {
        Jvm jvm = lab.start(AGENT, HeapFiller.class, job.count, job.chars, job.executions, true);
        Map<Figure, Double> figures = jvm.next();
        jvm.stop();
        targets.atMost(
                Interval.number(job.count, 0) + " distinct, of " + Interval.number(job.chars, 0) + " characters ("
                        + Interval.number(Figure.ROWS.in(figures), 0) + " rows kept): MB",
                Readings.of((Figure.BYTES.in(figures) - bare) / 1e6),
                megabytes);
    }

    private static void measureStartUp(Lab lab) throws Exception {
        lab.report.section(
                "Start-up",
                "The run time of the whole process. Target: jdbcstat adds at most a fifth of what the OpenTelemetry"
                        + " agent adds.");
        Table table = lab.report.table(
                "Program", "Rounds", "Alone, ms", "jdbcstat adds", "OpenTelemetry adds", "Share", "Verdict");
        Plot plot = lab.report.plot("Added to start-up", "milliseconds", 0, "no agent");
        String classes = Project.target().resolve("classes").toString();
        compareStarts(lab, table, plot, "one query", List.of("-cp", classes, OneQuery.class.getName()), 8);
        compareStarts(
                lab,
                table,
                plot,
                "Spring Boot",
                List.of("-jar", SpringBootJar.build().toString()),
                30);
    }

    private static void compareStarts(Lab lab, Table table, Plot plot, String name, List<String> program, int seconds)
            throws Exception {
        Contender bare = starter(lab, Throughputs.NO_AGENT, Lab.NO_AGENT, program);
        Contender ours = starter(lab, "jdbcstat", AGENT, program);
        Contender peer = starter(lab, "OpenTelemetry agent", Lab.openTelemetry(), program);
        lab.form.repeat(1, seconds, Contender.interleaved(List.of(bare, ours, peer)));
        Readings oursAdds = ours.added(Figure.NANOS, bare).times(1e-6);
        Readings peerAdds = peer.added(Figure.NANOS, bare).times(1e-6);
        Interval share = oursAdds.over(peerAdds).interval();
        table.row(
                name,
                oursAdds.values().size(),
                bare.of(Figure.NANOS).times(1e-6).interval().show(0),
                oursAdds.interval().show(0),
                peerAdds.interval().show(0),
                share.show(2),
                lab.report.judge(Verdict.atMost(share, START_UP_SHARE)));
        plot.add(name, ours.name, oursAdds.interval(), true);
        plot.add(name, peer.name, peerAdds.interval(), false);
    }

    private static Contender starter(Lab lab, String name, List<String> flags, List<String> program) {
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(program);
        return new Contender(name, () -> {
            long start = System.nanoTime();
            lab.start(arguments).awaitSuccess();
            return Map.of(Figure.NANOS, (double) (System.nanoTime() - start));
        });
    }
}
