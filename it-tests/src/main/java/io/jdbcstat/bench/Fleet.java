package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Report;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.LoadJvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Warm JVMs: several for each setup, since each compiles the same code a little differently. */
final class Fleet {
    /**
     * The same for all. The heap is fixed, so that none resizes it or meets new pages while it is measured. The lower
     * thresholds shorten the warm-up, and a compiler thread that ended would take its CPU time with it.
     */
    static final List<String> FLAGS = List.of(
            "-Xms192m",
            "-Xmx192m",
            "-Xmn64m",
            "-XX:+UseG1GC",
            "-XX:+AlwaysPreTouch",
            "-XX:CompileThresholdScaling=0.25",
            "-XX:-UseDynamicNumberOfCompilerThreads");

    private final Lab lab;
    private final String url;
    private final List<Setup> wanted = new ArrayList<>();
    private final Map<Setup, List<Jvm>> started = new LinkedHashMap<>();

    Fleet(Lab lab, String url) {
        this.lab = lab;
        this.url = url;
    }

    Fleet with(int plainJvmsEach, List<Setup> setups) {
        setups.forEach(setup -> wanted.addAll(Collections.nCopies(lab.form.jvms(plainJvmsEach), setup)));
        return this;
    }

    /**
     * Starts the JVMs and has each run so many statements of each load. Those whose compilers are busy then run on, for
     * as long as the given share of the experiment's time lasts.
     */
    Fleet warmUp(Report report, List<Load> loads, int plainStatements, double shareOfTimeLeft)
            throws InterruptedException, ExecutionException {
        long end = lab.endOf(shareOfTimeLeft);
        List<Jvm> all = inParallel(wanted, setup -> {
            List<String> flags = new ArrayList<>(FLAGS);
            flags.addAll(setup.flags());
            Jvm jvm = lab.start(flags, LoadJvm.class, setup.wrapper(), url);
            jvm.warmUp(loads, lab.form.scale(plainStatements));
            return jvm;
        });
        for (int i = 0; i < all.size(); i++) {
            started.computeIfAbsent(wanted.get(i), first -> new ArrayList<>()).add(all.get(i));
        }
        List<Jvm> compiling = all;
        do {
            compiling = stillCompiling(compiling, loads);
        } while (!compiling.isEmpty() && System.nanoTime() - end < 0);
        if (!compiling.isEmpty()) {
            report.text("When the warm-up's time ran out, " + compiling.size() + " of " + all.size()
                    + " JVMs were still compiling: " + namesOf(compiling) + ".");
        }
        return this;
    }

    /** Has the JVMs of some setups run so many more statements, except in a smoke run. */
    Fleet runOn(List<Setup> setups, Load load, int statements) throws InterruptedException, ExecutionException {
        inParallel(setups.stream().flatMap(setup -> jvms(setup).stream()).toList(), jvm -> {
            jvm.warmUp(List.of(load), Math.min(statements, lab.form.scale(statements)));
            return jvm;
        });
        return this;
    }

    private static List<Jvm> stillCompiling(List<Jvm> jvms, List<Load> loads)
            throws InterruptedException, ExecutionException {
        List<Boolean> answers = inParallel(jvms, jvm -> jvm.isStillCompiling(loads));
        return IntStream.range(0, jvms.size())
                .filter(answers::get)
                .mapToObj(jvms::get)
                .toList();
    }

    private String namesOf(List<Jvm> some) {
        return started.keySet().stream()
                .filter(setup -> !Collections.disjoint(jvms(setup), some))
                .map(Setup::name)
                .collect(Collectors.joining("; "));
    }

    /** One for each core at a time. */
    private static <E, T> List<T> inParallel(List<E> inputs, Lab.Job<E, T> job)
            throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(Machine.CORES);
        try {
            List<Future<T>> running = inputs.stream()
                    .map(input -> threads.submit(() -> job.run(input)))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> result : running) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }

    List<Jvm> jvms(Setup setup) {
        return Objects.requireNonNull(started.get(setup), setup.name());
    }

    Contender contender(Setup setup, Load load) {
        return new Contender(setup.name(), jvms(setup), load, Preparation.NONE);
    }

    /** Each setup under this load. */
    List<Contender> contenders(Load load) {
        return started.keySet().stream().map(setup -> contender(setup, load)).toList();
    }
}
