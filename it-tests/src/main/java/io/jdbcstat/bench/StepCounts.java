package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.forked.Step;
import io.jdbcstat.bench.forked.StepCounter;
import io.jdbcstat.bench.forked.Steps;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Shows by counting that no work is done twice for one execution. */
final class StepCounts {
    private StepCounts() {}

    static void report(Lab lab, Database database) throws IOException {
        int executions = lab.form.scale(5000);
        lab.report.section(
                "Work for one execution",
                "Calls inside the built agent, over " + executions + " executions: the mean, and the most for any one."
                        + " Target: at most one fingerprint, one draw and two clock reads; at rate 1 exactly so, but for"
                        + " the fingerprint of a text that was prepared before. Fetch timing and the budgeted probes"
                        + " read the clock on their own account.");
        Table table = lab.report.table(
                "Mode", "Rate", "Fingerprints", "Draws", "Clock reads", "For fetch time", "For probes", "Verdict");
        Path jar = counterJar();
        List<String> flags = new ArrayList<>(List.of("-Xbootclasspath/a:" + jar, "-javaagent:" + jar));
        flags.addAll(Lab.agent("sample_rate=1"));
        for (Mode mode : Mode.values()) {
            String url = Lab.url(database, mode);
            Jvm jvm = lab.start(flags, StepCounter.class, url, mode, Lab.ACCOUNTS, executions, "1", "0.25", "auto");
            for (String rate : List.of("1", "0.25", "auto")) {
                List<String> cells = new ArrayList<>(List.of(mode.label(), rate));
                boolean met = true;
                for (Step step : Step.values()) {
                    Map<Figure, Double> count = jvm.next();
                    double mean = Figure.MEAN.in(count);
                    double most = Figure.MOST.in(count);
                    cells.add(Interval.number(mean, 3) + "; " + Interval.number(most, 0));
                    // The lower bounds fail when the counter no longer finds a step.
                    met &= switch (step) {
                        case FINGERPRINT -> most <= 1 && (mode != Mode.SIMPLE || !rate.equals("1") || mean == 1);
                        case DRAW -> most <= 1 && (!rate.equals("1") || mean == 1);
                        case EXECUTION_CLOCK -> most <= 2 && (!rate.equals("1") || mean == 2);
                        case FETCH_CLOCK, PROBE_CLOCK -> true;
                    };
                }
                cells.add(lab.report.judge(Verdict.of(met)));
                table.row(cells.toArray());
            }
        }
    }

    /** Names the agent's class, which is on the class path, and holds the one class for the boot class path. */
    private static Path counterJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", StepCounter.class.getName());
        String steps = Steps.class.getName().replace('.', '/') + ".class";
        Path jar = Project.target().resolve("step-counter.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry(steps));
            Files.copy(Project.target().resolve("classes").resolve(steps), out);
        }
        return jar;
    }
}
