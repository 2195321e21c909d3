package io.jdbcstat.bench.forked;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.load.Bank;
import io.jdbcstat.load.LoadDriver;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Slice;
import io.jdbcstat.load.ThreadCpu;
import io.jdbcstat.load.Workload;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A contender's JVM. It stays warm, takes one command a line, and answers each with a line of figures. */
public final class LoadJvm {
    private static final long DUMP_PERIOD_NANOS = 1_000_000_000;

    private @Nullable LoadDriver driver;
    private long executedBeforeReset;

    private LoadJvm() {}

    /** It halts, since the clients' threads would keep alive a JVM whose benchmark has gone. */
    public static void main(String[] arguments) throws Exception {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        LoadJvm jvm = new LoadJvm();
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            Figure.print(jvm.obey(new Scanner(line)));
        }
        Runtime.getRuntime().halt(0);
    }

    private Map<Figure, Double> obey(Scanner words) throws Exception {
        String command = words.next();
        switch (command) {
            case "create" -> create(words.next(), words.nextInt());
            case "open" -> open(words);
            case "rate" -> AgentBean.await().set("SampleRate", words.next());
            case "reset" -> reset();
            case "run" -> {
                return run(words.nextInt(), words.nextInt(), words.nextInt(), words.nextInt(), words.nextBoolean());
            }
            case "waits" -> {
                return waits(words.nextInt(), words.nextInt(), words.nextBoolean());
            }
            case "idle" -> {
                return idle(words.nextInt());
            }
            case "totals" -> {
                return totals();
            }
            default -> throw new IllegalArgumentException(command);
        }
        return Map.of();
    }

    private static void create(String url, int accounts) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            Bank.create(connection, accounts);
        }
    }

    private void open(Scanner words) throws SQLException {
        if (driver != null) {
            driver.close();
        }
        driver = new LoadDriver(
                Wrapper.valueOf(words.next()).around(words.next()),
                new Workload(
                        Script.valueOf(words.next()), Mode.valueOf(words.next()), words.nextInt(), words.nextInt()));
    }

    private void reset() {
        AgentBean.await().invoke("reset");
        executedBeforeReset = driver().transactions();
    }

    private Map<Figure, Double> totals() {
        Totals totals = Totals.read();
        double executed = (double) (driver().transactions() - executedBeforeReset);
        return Map.of(
                Figure.TRANSACTIONS,
                executed,
                Figure.ROWS,
                (double) totals.rows(),
                Figure.DROPPED,
                (double) totals.dropped(),
                Figure.COUNTED,
                totals.calls() / executed);
    }

    private Map<Figure, Double> run(int clients, int perSecond, int leadInMillis, int millis, boolean reader)
            throws Exception {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        driver().start(new LoadDriver.Plan(clients, perSecond, leadInMillis, millis), () -> {});
        long start = System.nanoTime();
        long end = start + TimeUnit.MILLISECONDS.toNanos(millis);
        int dumps = 0;
        for (long due = start; reader && due - end < 0; due += DUMP_PERIOD_NANOS) {
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            figures.merge(Figure.DUMP_MILLIS, timeDump(), Double::sum);
            dumps++;
        }
        Slice slice = driver().finish();
        figures.put(Figure.DUMP_MILLIS, Figure.DUMP_MILLIS.in(figures) / dumps);
        figures.put(Figure.PER_SECOND, slice.perSecond());
        figures.put(Figure.CPU_NANOS, slice.cpuNanos());
        figures.put(Figure.P50_MICROS, slice.p50Nanos() / 1e3);
        figures.put(Figure.P99_MICROS, slice.p99Nanos() / 1e3);
        return figures;
    }

    private static double timeDump() {
        AgentBean bean = AgentBean.await();
        long start = System.nanoTime();
        bean.dumpJson();
        return (System.nanoTime() - start) / 1e6;
    }

    private Map<Figure, Double> waits(int clients, int millis, boolean locking) throws Exception {
        try (WaitRecording recording = new WaitRecording()) {
            long before = driver().transactions();
            LoadDriver.Plan plan = new LoadDriver.Plan(clients, LoadDriver.CLOSED_LOOP, 0, millis);
            driver().start(plan, locking ? new LockingRecorder() : () -> {});
            driver().finish();
            Map<Figure, Double> figures = recording.count(!locking);
            figures.put(Figure.TRANSACTIONS, (double) (driver().transactions() - before));
            return figures;
        }
    }

    private static Map<Figure, Double> idle(int millis) throws InterruptedException {
        long cpu = ThreadCpu.totalNanos();
        long start = System.nanoTime();
        Thread.sleep(millis);
        return Map.of(
                Figure.CPU_NANOS, (double) (ThreadCpu.totalNanos() - cpu),
                Figure.NANOS, (double) (System.nanoTime() - start));
    }

    private LoadDriver driver() {
        return Objects.requireNonNull(driver, "no workload is open");
    }
}
