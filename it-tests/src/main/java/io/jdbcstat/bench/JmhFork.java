package io.jdbcstat.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.micro.Clock;
import io.jdbcstat.bench.micro.CpuProfiler;
import io.jdbcstat.bench.micro.Execution;
import io.jdbcstat.bench.report.Machine;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH fork, and returns the figures of each measured iteration. */
final class JmhFork {
    private static final int WARM_UPS = 3;
    private static final int ITERATIONS = 6;
    private static final int HEAD_START = 4_000_000;

    /** Above this, a dump at exit takes longer than the measurement. */
    private static final int MAX_DUMPED_ROWS = 5000;

    static {
        // Else a run that was killed, or another project's, would stop this one.
        System.setProperty("jmh.ignoreLock", "true");
    }

    private JmhFork() {}

    static List<Map<Figure, Double>> clock(Lab lab) throws IOException, RunnerException {
        return figures(run(lab, options(lab, Clock.class, 100), Lab.NO_AGENT), Map.of());
    }

    static List<Map<Figure, Double>> of(Lab lab, Case measured) throws IOException, RunnerException {
        Case.Load load = measured.load();
        Case.Watcher watcher = measured.watcher();
        boolean watched = watcher.agent() != Case.Agent.ABSENT;
        boolean dumped = watched && load.statements() <= MAX_DUMPED_ROWS;
        boolean attached = watcher.agent() == Case.Agent.ATTACHED;
        Path dump = Lab.FOLDER.resolve("fork.json");
        String settings = "sample_rate=" + watcher.rate()
                + (load.statements() > MAX_DUMPED_ROWS ? ",max=" + 2 * load.statements() : "")
                + (dumped ? ",dump_on_exit=" + dump : "");
        // The JIT has more to compile under a watcher.
        int warmUp = watcher.equals(Case.Watcher.NOBODY) ? 130 : 330;
        int headStart = load.threads() >= Machine.CORES ? lab.form.scale(HEAD_START) : 0;
        ChainedOptionsBuilder options = options(lab, Execution.class, warmUp)
                .threads(load.threads())
                .param("headStart", Integer.toString(headStart))
                .param("mode", load.mode().name())
                .param("statements", Integer.toString(load.statements()))
                .param("rows", Integer.toString(load.rows()))
                .param("wrapper", watcher.wrapper().name())
                .param("rival", watcher.rival().name())
                .param("rivalRate", watched ? "1" : watcher.rate())
                .param("attach", attached ? settings : Execution.NO_ATTACH);
        List<String> flags =
                attached ? List.of("-Djdk.attach.allowAttachSelf=true") : watched ? Lab.agent(settings) : Lab.NO_AGENT;
        BenchmarkResult result = run(lab, options, flags);
        return figures(result, dumped ? counts(dump, result, headStart) : Map.of());
    }

    private static ChainedOptionsBuilder options(Lab lab, Class<?> benchmark, int warmUpMillis) {
        return new OptionsBuilder()
                .include(benchmark.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(WARM_UPS)
                .warmupTime(TimeValue.milliseconds(lab.form.scale(warmUpMillis)))
                .measurementIterations(ITERATIONS)
                .measurementTime(TimeValue.milliseconds(lab.form.scale(70)))
                .timeout(TimeValue.minutes(1))
                .addProfiler(GCProfiler.class)
                .addProfiler(CpuProfiler.class)
                .shouldFailOnError(true);
    }

    private static BenchmarkResult run(Lab lab, ChainedOptionsBuilder options, List<String> flags)
            throws IOException, RunnerException {
        List<String> all = new ArrayList<>(Lab.HEAP);
        all.addAll(flags);
        try (PrintStream log =
                new PrintStream(new FileOutputStream(lab.log.toFile(), true), false, StandardCharsets.UTF_8)) {
            return new Runner(
                            options.jvmArgs(all.toArray(String[]::new)).build(),
                            OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL))
                    .runSingle()
                    .getBenchmarkResults()
                    .iterator()
                    .next();
        }
    }

    /** The agent's calls and samples as shares of what ran, so that time saved by losing counts shows. */
    private static Map<Figure, Double> counts(Path dump, BenchmarkResult result, int headStart) throws IOException {
        double executed = (double)
                (result.getMetadata().getWarmupOps() + result.getMetadata().getMeasurementOps() + headStart);
        double calls = 0;
        double samples = 0;
        for (JsonNode row : new ObjectMapper().readTree(dump.toFile()).required("statements")) {
            calls += row.required("calls").asDouble();
            samples += row.required("samples").asDouble();
        }
        Files.delete(dump);
        return Map.of(Figure.COUNTED, calls / executed, Figure.SAMPLED, samples / executed);
    }

    private static List<Map<Figure, Double>> figures(BenchmarkResult result, Map<Figure, Double> ofFork) {
        List<Map<Figure, Double>> iterations = new ArrayList<>();
        for (IterationResult iteration : result.getIterationResults()) {
            Map<Figure, Double> figures = new EnumMap<>(Figure.class);
            figures.putAll(ofFork);
            figures.put(Figure.NANOS, iteration.getPrimaryResult().getScore());
            iteration.getSecondaryResults().forEach((name, secondary) -> {
                switch (name) {
                    case CpuProfiler.PROCESS -> figures.put(Figure.CPU_NANOS, secondary.getScore());
                    case CpuProfiler.AGGREGATOR -> figures.put(Figure.AGGREGATOR_NANOS, secondary.getScore());
                    case "gc.alloc.rate.norm" -> figures.put(Figure.BYTES, secondary.getScore());
                    default -> {}
                }
            });
            iterations.add(figures);
        }
        return iterations;
    }
}
