package io.jdbcstat.it.entry;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class TaskHarmIT {
    private static final String ENTRY_POINTS = "entry_points=" + TaskHarmIT.class.getName() + "$*#serve*";

    @Test
    void queuesSeeTheSameTasksAndATaskThatNeverRunsLetsItsRequestEnd() throws IOException {
        checkQueues(17);
    }

    @Test
    void tasksPinNoClassLoader() throws IOException {
        checkRedeploy(17);
    }

    @Tag("wide")
    @ParameterizedTest
    @ValueSource(ints = {21, 25})
    void newerJdksAreAlike(int version) throws IOException {
        checkQueues(version);
        checkRedeploy(version);
    }

    private static void checkQueues(int version) throws IOException {
        Fork fork = Fork.of(Queues.class).libraries("h2").on(TasksIT.jdk(version));
        String alone = fork.run().successfully().stdout();
        Outcome outcome = fork.agent(ENTRY_POINTS).run().quietly();

        assertThat(outcome.stdout()).isEqualTo(alone).contains("order=[1, 2, 3]", "rejected=true", "removed=true");
        Endpoints endpoints = new Endpoints(outcome.snapshot());
        assertThat(endpoints.lines())
                .map(line -> line.replace(Queues.class.getName(), ""))
                .containsExactlyInAnyOrder(
                        "method #serveByPriority x1 {ranked=3}",
                        "method #serveRefused x1 {by_caller=1, kept=1}",
                        "method #serveFailing x1 {failing=2}");
        // Only a request that nothing holds any more becomes an example.
        assertThat(endpoints.all())
                .allMatch(endpoint -> endpoint.list("examples").size() == 1);
    }

    private static void checkRedeploy(int version) throws IOException {
        Outcome outcome = Fork.of(Redeploys.class)
                .libraries("h2")
                .on(TasksIT.jdk(version))
                .agent(ENTRY_POINTS)
                .run()
                .quietly();

        assertThat(outcome.printed("collected")).isEqualTo("true");
        assertThat(new Endpoints(outcome.snapshot()).lines())
                .map(line -> line.replace(Deployed.class.getName(), ""))
                .containsExactlyInAnyOrder("method #serve x1 {carried=1}", "task #accept x1 {alone=1}");
    }

    @Test
    void aFloodOfWaitingTasksIsBoundedAndMakesTheEndpointAnEstimate() {
        Outcome outcome =
                Fork.of(Flood.class).libraries("h2").agent(ENTRY_POINTS).run().quietly();

        assertThat(outcome.printedLong("ran")).isEqualTo(Flood.TASKS);
        assertThat(new Endpoints(outcome.snapshot())
                        .named(Flood.class.getName() + "#serve")
                        .is("exact"))
                .isFalse();
    }

    @Tag("wide")
    @ParameterizedTest
    @ValueSource(ints = {21, 25})
    void aMillionVirtualThreadsRunInASmallHeap(int version) throws IOException {
        Outcome outcome = Fork.of(Million.class)
                .libraries("h2")
                .on(TasksIT.jdk(version))
                .flags("-Xmx96m", "-Djdk.virtualThreadScheduler.parallelism=1")
                .agent(ENTRY_POINTS)
                .run()
                .quietly();

        assertThat(outcome.printedLong("ran")).isEqualTo(1_000_000);
        Entry endpoint = new Endpoints(outcome.snapshot()).named(Million.class.getName() + "#serve");
        assertThat(endpoint.count("requests")).isEqualTo(1000);
        assertThat(endpoint.count("statements")).isEqualTo(1000);
    }

    private static CountDownLatch block(ExecutorService pool) {
        CountDownLatch gate = new CountDownLatch(1);
        pool.execute(() -> {
            try {
                gate.await();
            } catch (InterruptedException shutDown) {
                // The pool is done with.
            }
        });
        return gate;
    }

    static final class Queues {
        private static final List<Integer> ORDER = new ArrayList<>();

        private record Ranked(int rank) implements Runnable, Comparable<Ranked> {
            @Override
            public void run() {
                Sql.send("ranked");
                ORDER.add(rank);
            }

            @Override
            public int compareTo(Ranked other) {
                return Integer.compare(rank, other.rank);
            }
        }

        public static void main(String[] arguments) throws InterruptedException {
            serveByPriority();
            serveRefused();
            serveFailing();
        }

        private static void serveByPriority() throws InterruptedException {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new PriorityBlockingQueue<>());
            CountDownLatch gate = block(pool);
            for (int rank : new int[] {3, 1, 4, 2}) {
                pool.execute(new Ranked(rank));
            }
            System.out.println("queue=" + pool.getQueue());
            Runnable last = pool.getQueue().stream()
                    .filter(new Ranked(4)::equals)
                    .findAny()
                    .orElseThrow();
            System.out.println("removed=" + pool.remove(last));
            finish(pool, gate);
            System.out.println("order=" + ORDER);
        }

        private static void serveRefused() throws InterruptedException {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(2));
            CountDownLatch gate = block(pool);
            Runnable never = () -> Sql.send("never");
            pool.execute(never);
            pool.submit(never).cancel(false);
            try {
                pool.execute(never);
            } catch (RejectedExecutionException e) {
                System.out.println("rejected=true "
                        + Arrays.stream(e.getStackTrace()).limit(3).toList());
            }
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
            pool.execute(() -> Sql.send("by_caller"));
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardOldestPolicy());
            pool.execute(() -> Sql.send("kept"));
            finish(pool, gate);

            ExecutorService stopped = Executors.newFixedThreadPool(1);
            block(stopped);
            stopped.execute(never);
            System.out.println("left=" + stopped.shutdownNow().equals(List.of(never)));
            stopped.awaitTermination(1, HOURS);
        }

        private static void serveFailing() throws InterruptedException {
            for (ExecutorService pool : List.of(Executors.newFixedThreadPool(1), new ForkJoinPool(1))) {
                Future<?> result = pool.submit(() -> {
                    Sql.send("failing");
                    throw new IllegalStateException("on purpose");
                });
                pool.shutdown();
                pool.awaitTermination(1, HOURS);
                try {
                    result.get();
                } catch (ExecutionException e) {
                    Throwable cause =
                            e.getCause().getCause() != null ? e.getCause().getCause() : e.getCause();
                    System.out.println("thrown=" + cause + Arrays.toString(cause.getStackTrace()));
                }
            }
        }

        private static void finish(ExecutorService pool, CountDownLatch gate) throws InterruptedException {
            gate.countDown();
            pool.shutdown();
            pool.awaitTermination(1, HOURS);
        }
    }

    static final class Redeploys {
        private static final ExecutorService SERVERS_POOL = Executors.newFixedThreadPool(1);

        public static void main(String[] arguments) throws Exception {
            // A thread keeps the code that started it alive.
            SERVERS_POOL.execute(() -> {});
            Sql.send("start");
            WeakReference<ClassLoader> loader = deployAndRun();
            for (int i = 0; i < 100 && !loader.refersTo(null); i++) {
                System.gc();
                Thread.sleep(100);
            }
            System.out.println("collected=" + loader.refersTo(null));
            SERVERS_POOL.shutdown();
        }

        @SuppressWarnings("unchecked")
        private static WeakReference<ClassLoader> deployAndRun() throws Exception {
            URL[] classes = {
                Deployed.class.getProtectionDomain().getCodeSource().getLocation()
            };
            try (URLClassLoader loader = new URLClassLoader(classes) {
                @Override
                protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                    return name.equals(Deployed.class.getName()) ? findClass(name) : super.loadClass(name, resolve);
                }
            }) {
                Object application = loader.loadClass(Deployed.class.getName())
                        .getConstructor()
                        .newInstance();
                ((Consumer<ExecutorService>) application).accept(SERVERS_POOL);
                return new WeakReference<>(loader);
            }
        }
    }

    public static final class Deployed implements Consumer<ExecutorService> {
        @Override
        public void accept(ExecutorService pool) {
            try {
                serve(pool);
                pool.submit(() -> Sql.send("alone")).get();
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }

        private void serve(ExecutorService pool) throws InterruptedException, ExecutionException {
            pool.submit(() -> Sql.send("carried")).get();
            // Tasks that are dropped behind the pool's back leave their notes.
            ThreadPoolExecutor own = new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>());
            own.submit(() -> new CountDownLatch(1).await(1, HOURS));
            own.execute(() -> Sql.send("dropped"));
            own.getQueue().clear();
            own.shutdownNow();
        }
    }

    static final class Flood {
        static final int TASKS = 200_000;

        public static void main(String[] arguments) throws InterruptedException {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            LongAdder ran = new LongAdder();
            CountDownLatch gate = block(pool);
            serve(pool, ran);
            Queues.finish(pool, gate);
            System.out.println("ran=" + ran);
        }

        private static void serve(ExecutorService pool, LongAdder ran) {
            Sql.send("own");
            for (int i = 0; i < TASKS; i++) {
                pool.submit(ran::increment);
            }
        }
    }

    static final class Million {
        public static void main(String[] arguments) throws Exception {
            ExecutorService virtual = HandsOver.virtualThreads();
            LongAdder ran = new LongAdder();
            for (int request = 0; request < 1000; request++) {
                virtual.submit(() -> serve(virtual, ran)).get();
            }
            System.out.println("ran=" + ran);
        }

        private static void serve(ExecutorService virtual, LongAdder ran) {
            Semaphore done = new Semaphore(0);
            for (int i = 0; i < 1000; i++) {
                boolean sends = i == 500;
                virtual.submit(() -> {
                    if (sends) {
                        Thread.sleep(1);
                        Sql.send("one");
                    }
                    ran.increment();
                    done.release();
                    return null;
                });
            }
            done.acquireUninterruptibly(1000);
        }
    }
}
