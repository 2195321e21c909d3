package io.jdbcstat.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.LoadJvm;
import io.jdbcstat.load.Work;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A forked JVM; most often a {@link LoadJvm}. */
final class Jvm {
    /** Far longer than any experiment, so that only one that hangs is stopped. */
    private static final int LONGEST_LIFE_MINUTES = 15;

    private static final int WARM_UP_TURN_MILLIS = 200;

    /** A compiler that takes less than a tenth of a turn has done its main work. */
    private static final long QUIET_COMPILER_NANOS = TimeUnit.MILLISECONDS.toNanos(WARM_UP_TURN_MILLIS) / 10;

    private final Process process;
    private final Path log;
    private long executed;

    Jvm(List<String> flags, Path log, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(MeasuredJava.command());
        command.addAll(flags);
        command.add(main.getName());
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        this.log = log;
        process = new ProcessBuilder(command)
                .directory(Lab.FOLDER.toFile())
                .redirectError(Redirect.appendTo(log.toFile()))
                .start();
        CompletableFuture.delayedExecutor(LONGEST_LIFE_MINUTES, TimeUnit.MINUTES)
                .execute(process::destroyForcibly);
    }

    Work run(Load load, int millis) throws IOException {
        Work work = Work.parse(ask("run " + load.toWords() + " " + millis));
        executed += work.statements();
        return work;
    }

    Turn runWithBackground(Load load, int millis) throws IOException {
        BackgroundCpu before = backgroundCpu();
        Work work = run(load, millis);
        return new Turn(work, backgroundCpu().since(before));
    }

    void warmUp(List<Load> loads, int statementsOfEach) throws IOException {
        for (Load load : loads) {
            long enough = executed + statementsOfEach;
            while (executed < enough) {
                run(load, WARM_UP_TURN_MILLIS);
            }
        }
    }

    /** Runs each load a little more, to see. */
    boolean isStillCompiling(List<Load> loads) throws IOException {
        boolean compiling = false;
        for (Load load : loads) {
            compiling |=
                    runWithBackground(load, WARM_UP_TURN_MILLIS).background().compilerNanos() > QUIET_COMPILER_NANOS;
        }
        return compiling;
    }

    void setSampleRate(String rate) throws IOException {
        ask("rate " + rate);
    }

    Counts counts() throws IOException {
        return Counts.of(executed, new ObjectMapper().readTree(ask("dump")));
    }

    BackgroundCpu backgroundCpu() throws IOException {
        return BackgroundCpu.of(process.pid());
    }

    private String ask(String command) throws IOException {
        process.outputWriter().write(command + "\n");
        process.outputWriter().flush();
        return answer();
    }

    String answer() throws IOException {
        for (String line; (line = process.inputReader().readLine()) != null; ) {
            if (line.startsWith(LoadJvm.ANSWER)) {
                return line.substring(LoadJvm.ANSWER.length());
            }
        }
        throw new IOException("a JVM ended or hung before it answered; see " + log);
    }

    void awaitSuccess() throws IOException, InterruptedException {
        process.getInputStream().readAllBytes();
        if (process.waitFor() != 0) {
            throw new IOException("a JVM ended with status " + process.exitValue() + "; see " + log);
        }
    }

    void stop() {
        process.destroyForcibly().onExit().join();
    }
}
