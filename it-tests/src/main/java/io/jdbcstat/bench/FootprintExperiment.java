package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.load.HeapFiller;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.LoadJvm;
import io.jdbcstat.load.OneQuery;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Wrapper;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the agent costs apart from executions: idle CPU, retained heap and start-up. */
final class FootprintExperiment {
    private static final int IDLE_READINGS = 5;

    private record Texts(int count, int chars, int executions) {}

    private FootprintExperiment() {}

    static void run(Lab lab, Report report) throws Exception {
        measureIdleCpu(lab, report);
        measureHeap(lab, report);
        measureStartUp(lab, report);
    }

    private static void measureIdleCpu(Lab lab, Report report) throws IOException, InterruptedException {
        Jvm jvm = lab.start(Setup.AUTO.flags(), LoadJvm.class, Wrapper.NONE, StubDriver.URL);
        jvm.run(new Load(Script.PREPARED, 100, 8, false), lab.form.scale(500));
        Thread.sleep(lab.form.scale(2000));
        if (jvm.backgroundCpu().agentNanos() == 0) {
            throw new IOException("no thread whose name starts with jdbcstat has run, so its CPU cannot be measured");
        }
        double[] percents = new double[IDLE_READINGS];
        for (int i = 0; i < percents.length; i++) {
            long start = System.nanoTime();
            BackgroundCpu before = jvm.backgroundCpu();
            Thread.sleep(lab.form.scale(1000));
            percents[i] = 100.0 * jvm.backgroundCpu().since(before).agentNanos() / (System.nanoTime() - start);
        }
        jvm.stop();
        report.atMost("CPU with no traffic, % of a core", new Readings(List.of(percents)).estimate(), 0.15);
    }

    private static void measureHeap(Lab lab, Report report) throws IOException {
        Texts one = new Texts(1, 200, 1);
        double bare = megabytesAfter(lab, Setup.NO_AGENT, one);
        judgeHeap(lab, report, one, bare, 32);
        judgeHeap(lab, report, new Texts(5000, 200, lab.form.scale(20)), bare, 32);
        judgeHeap(lab, report, new Texts(lab.form.scale(500_000), 200, 1), bare, 64);
        judgeHeap(lab, report, new Texts(lab.form.scale(300), 1_000_000, 1), bare, 64);
    }

    private static void judgeHeap(Lab lab, Report report, Texts texts, double bare, int limit) throws IOException {
        report.atMost(
                "Heap after " + Estimate.number(texts.count, 0) + (texts.count == 1 ? " text" : " distinct texts")
                        + " of " + Estimate.number(texts.chars, 0) + " characters, MB",
                Estimate.exactly(megabytesAfter(lab, Setup.AUTO, texts) - bare),
                limit);
    }

    private static double megabytesAfter(Lab lab, Setup setup, Texts texts) throws IOException {
        List<String> flags = new ArrayList<>(List.of("-Xmx512m", "-XX:+UseG1GC"));
        flags.addAll(setup.flags());
        Jvm jvm = lab.start(flags, HeapFiller.class, texts.count, texts.chars, texts.executions);
        long bytes = Long.parseLong(jvm.answer());
        jvm.stop();
        return bytes / 1e6;
    }

    private static void measureStartUp(Lab lab, Report report) throws IOException, InterruptedException {
        Setup peer = Setup.openTelemetry();
        Map<Setup, List<Double>> millis = lab.inRounds(List.of(Setup.NO_AGENT, Setup.AUTO, peer), 3, 1, setup -> {
            // Without the peers' jars, which an agent would search for each class that it looks for.
            List<String> flags = new ArrayList<>(
                    List.of("-cp", Project.target().resolve("classes").toString()));
            flags.addAll(setup.flags());
            long start = System.nanoTime();
            lab.start(flags, OneQuery.class).awaitSuccess();
            return (System.nanoTime() - start) / 1e6;
        });
        Readings alone = readings(millis, Setup.NO_AGENT);
        Estimate ours = readings(millis, Setup.AUTO).minus(alone).estimate();
        Estimate theirs = readings(millis, peer).minus(alone).estimate();
        report.text("The run time of a program that makes one query, in milliseconds.");
        report.table("Alone", "jdbcstat adds", "The OpenTelemetry agent adds")
                .row(alone.estimate().show(0), ours.show(0), theirs.show(0));
        report.atMost("Start-up, over the OpenTelemetry agent's", ours.over(theirs), 0.2);
    }

    private static Readings readings(Map<Setup, List<Double>> millis, Setup setup) {
        return Readings.of(Objects.requireNonNull(millis.get(setup)));
    }
}
