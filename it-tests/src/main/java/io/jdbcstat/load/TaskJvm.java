package io.jdbcstat.load;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Answers with the nanoseconds of CPU for each {@link Part}, a few times over. A pool's only thread submits the tasks
 * and then runs them, so both halves are measured and no wake-up is.
 */
public final class TaskJvm {
    public enum Part {
        CLOCK,
        OUTSIDE,
        INSIDE,
        /** Once requests have handed over tasks of the same class, each must be looked up. */
        OUTSIDE_AMONG_REQUESTS
    }

    public static final String ENTRY_POINT = TaskJvm.class.getName() + "#request";

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int TASKS_IN_BATCH = 100;
    private static final int TURNS = 10;

    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @SuppressWarnings("UnusedVariable") // It keeps the reads of the clock.
    private long sink;

    private TaskJvm() {}

    /** The one argument is the number of batches in a turn. */
    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        TaskJvm jvm = new TaskJvm();
        int batches = Integer.parseInt(arguments[0]);
        for (Part part : Part.values()) {
            StringJoiner readings = new StringJoiner(" ");
            for (int turn = -2 * TURNS; turn < TURNS; turn++) {
                double nanos = jvm.turn(part, batches);
                if (turn >= 0) {
                    readings.add(Double.toString(nanos));
                }
            }
            System.out.println(LoadJvm.ANSWER + readings);
        }
        jvm.pool.shutdown();
    }

    private double turn(Part part, int batches) throws InterruptedException, ExecutionException {
        long before = pool.submit(THREADS::getCurrentThreadCpuTime).get();
        Batch batch = new Batch(part, batches);
        pool.execute(batch);
        return (double) (batch.end.get() - before) / batches / TASKS_IN_BATCH;
    }

    private final class Batch implements Runnable {
        final CompletableFuture<Long> end = new CompletableFuture<>();
        private final Part part;
        private int left;

        Batch(Part part, int count) {
            this.part = part;
            this.left = count;
        }

        @Override
        public void run() {
            if (left-- == 0) {
                end.complete(THREADS.getCurrentThreadCpuTime());
                return;
            }
            switch (part) {
                case CLOCK -> readClock();
                case INSIDE -> request();
                default -> submitAll();
            }
            pool.execute(this);
        }
    }

    private void request() {
        submitAll();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void submitAll() {
        for (int i = 0; i < TASKS_IN_BATCH; i++) {
            pool.submit(() -> {});
        }
    }

    private void readClock() {
        for (int i = 0; i < TASKS_IN_BATCH; i++) {
            long start = System.nanoTime();
            sink += System.nanoTime() - start;
        }
    }
}
