package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.forked.LoadJvm;
import io.jdbcstat.bench.forked.Wrapper;
import io.jdbcstat.load.Workload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A forked JVM that prints {@link Figure}s; most often a {@link LoadJvm}. */
final class Jvm {
    private static final long PATIENCE_MILLIS = 120_000;
    private static final Timer WATCHDOG = new Timer(true);

    private final Process process;
    private final Path log;

    Jvm(List<String> arguments, Path log) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        this.log = log;
        this.process = new ProcessBuilder(command)
                .directory(Lab.FOLDER.toFile())
                .redirectError(Redirect.appendTo(log.toFile()))
                .start();
    }

    void open(String url, Workload workload) throws IOException {
        open(Wrapper.NONE, url, workload);
    }

    void open(Wrapper wrapper, String url, Workload workload) throws IOException {
        ask("open", wrapper, url, workload.script(), workload.mode(), workload.statements(), workload.accounts());
    }

    Map<Figure, Double> closedLoop(int clients, int leadInMillis, int millis) throws IOException {
        return ask("run", clients, 0, leadInMillis, millis, false);
    }

    /** A closed loop, while the table is dumped at the start of each second. */
    Map<Figure, Double> withReader(int clients, int leadInMillis, int millis) throws IOException {
        return ask("run", clients, 0, leadInMillis, millis, true);
    }

    Map<Figure, Double> paced(int clients, int perSecond, int leadInMillis, int millis) throws IOException {
        return ask("run", clients, perSecond, leadInMillis, millis, false);
    }

    Map<Figure, Double> ask(Object... words) throws IOException {
        process.outputWriter().write(Stream.of(words).map(Object::toString).collect(Collectors.joining(" ", "", "\n")));
        process.outputWriter().flush();
        return next();
    }

    /** Waits for the next line of figures. */
    Map<Figure, Double> next() throws IOException {
        TimerTask giveUp = stopIfStuck();
        try {
            for (String line; (line = process.inputReader().readLine()) != null; ) {
                if (line.startsWith(Figure.PREFIX)) {
                    return Figure.parse(line);
                }
            }
        } finally {
            giveUp.cancel();
        }
        throw new IOException("a JVM ended or hung before it answered; see " + log);
    }

    void awaitSuccess() throws IOException, InterruptedException {
        TimerTask giveUp = stopIfStuck();
        try {
            process.getInputStream().readAllBytes();
            if (process.waitFor() != 0) {
                throw new IOException("a JVM ended with status " + process.exitValue() + "; see " + log);
            }
        } finally {
            giveUp.cancel();
        }
    }

    void stop() {
        process.destroyForcibly().onExit().join();
    }

    private TimerTask stopIfStuck() {
        TimerTask task = new TimerTask() {
            @Override
            public void run() {
                stop();
            }
        };
        WATCHDOG.schedule(task, PATIENCE_MILLIS);
        return task;
    }
}
