package io.jdbcstat.it.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Each method whose name starts with "serve" is a request that hands work over, in a way of its own. */
@SuppressWarnings({"FutureReturnValueIgnored", "UnnecessaryLambda"})
final class HandsOver {
    static final String ENTRY_POINTS = "entry_points=" + HandsOver.class.getName() + "#serve*";
    static final int CHAIN = 300;

    private final ExecutorService pool = Executors.newFixedThreadPool(2);
    private final ExecutorService oneThread = Executors.newSingleThreadExecutor();
    private final ExecutorService startedLate = Executors.newCachedThreadPool();
    private final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);
    private final ForkJoinPool forkJoin = new ForkJoinPool(2);
    private final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
    private final Semaphore done = new Semaphore(0);
    private final CountDownLatch answered = new CountDownLatch(1);
    private final Runnable shared = () -> sendAndTell("shared");

    private final ExecutorService subclass =
            new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {}

                @Override
                protected void afterExecute(Runnable task, Throwable failure) {}
            };

    public static void main(String[] arguments) throws Exception {
        HandsOver program = new HandsOver();
        // After an attach, these threads go on in the old code of their loops.
        for (ExecutorService warm :
                List.of(program.pool, program.pool, program.subclass, program.scheduler, program.forkJoin)) {
            warm.submit(() -> {}).get();
        }
        System.out.println("ready");
        System.in.read();
        program.handOverAndWait();
        program.answerEarly();
        program.runWithoutRequest();
        program.endAll();
        System.exit(0);
    }

    private void handOverAndWait() throws Exception {
        for (int i = 0; i < 3; i++) {
            servePools();
        }
        serveFutures();
        serveStream();
        if (Runtime.version().feature() >= 21) {
            serveVirtualThreads();
        }
    }

    private void servePools() throws Exception {
        Sql.send("own");
        pool.execute(() -> sendAndTell("execute"));
        pool.submit(() -> Sql.send("submit")).get();
        subclass.execute(() -> sendAndTell("subclass"));
        scheduler.submit(() -> Sql.send("due_now")).get();
        forkJoin.execute(() -> sendAndTell("fork_join"));
        Callable<Object> task = Executors.callable(() -> Sql.send("all"));
        pool.invokeAll(List.of(task, task));
        done.acquire(3);
    }

    private void serveFutures() {
        CompletableFuture.runAsync(() -> Sql.send("first"))
                .thenRunAsync(() -> Sql.send("second"), pool)
                .thenRunAsync(() -> Sql.send("third"))
                .join();
    }

    private void serveStream() {
        IntStream.range(0, 40).parallel().forEach(i -> Sql.send("element"));
    }

    private void serveVirtualThreads() throws Exception {
        // A preview API, which reflection may use. It became an interface in JDK 25.
        Class<?> scopes = Class.forName("java.util.concurrent.StructuredTaskScope");
        Object opened = scopes.isInterface()
                ? scopes.getMethod("open").invoke(null)
                : scopes.getConstructor().newInstance();
        try (AutoCloseable scope = (AutoCloseable) opened) {
            scopes.getMethod("fork", Callable.class).invoke(scope, Executors.callable(() -> Sql.send("scoped")));
            scopes.getMethod("join").invoke(scope);
        }
        ExecutorService virtual = virtualThreads();
        List<Future<?>> tasks = new ArrayList<>();
        tasks.add(CompletableFuture.runAsync(() -> Sql.send("executed"), virtual));
        for (int i = 0; i < 50; i++) {
            tasks.add(virtual.submit(() -> {
                Thread.sleep(1);
                return pool.submit(() -> Sql.send("virtual")).get();
            }));
        }
        for (Future<?> task : tasks) {
            task.get();
        }
    }

    static ExecutorService virtualThreads() throws ReflectiveOperationException {
        return (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    /** None of this work starts before its request has been answered. */
    private void answerEarly() throws InterruptedException {
        oneThread.submit(() -> answered.await(1, TimeUnit.HOURS));
        serveShared();
        serveSharedAgain();
        serveChain();
        serveStarters();
        answered.countDown();
        for (int i = 0; i < 15; i++) {
            jobs.add("worker");
        }
        done.acquire(12 + 1 + 1 + 15 + 3);
    }

    private void serveShared() {
        for (int i = 0; i < 12; i++) {
            oneThread.execute(shared);
        }
    }

    private void serveSharedAgain() {
        oneThread.execute(shared);
    }

    private void serveChain() {
        oneThread.execute(new Link(CHAIN));
    }

    private void serveStarters() {
        new Thread(() -> sendAndTell("thread"), "plain").start();
        scheduler.scheduleAtFixedRate(new Periodic(), 0, 1, TimeUnit.HOURS);
        scheduler.schedule(() -> sendAndTell("later"), 300, TimeUnit.MILLISECONDS);
        startedLate.submit(new Worker());
    }

    private void runWithoutRequest() throws Exception {
        for (int i = 0; i < 2; i++) {
            pool.submit(new Decorator(new Import())).get();
            pool.submit(() -> Sql.send("lambda")).get();
            CompletableFuture.runAsync(HandsOver::referred).join();
            pool.submit(() -> {}).get();
        }
        forkJoin.submit(() -> IntStream.range(0, 40).parallel().forEach(i -> Sql.send("own_element")))
                .get();
    }

    /** A task's future is done a moment before the task is. */
    private void endAll() throws InterruptedException {
        for (ExecutorService each : List.of(pool, oneThread, startedLate, scheduler, forkJoin, subclass)) {
            each.shutdownNow();
            each.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    private static void referred() {
        Sql.send("referred");
    }

    private void sendAndTell(String word) {
        Sql.send(word);
        done.release();
    }

    private final class Link implements Runnable {
        private final int left;

        Link(int left) {
            this.left = left;
        }

        @Override
        public void run() {
            Sql.send("link");
            if (left > 1) {
                oneThread.execute(new Link(left - 1));
            } else {
                done.release();
            }
        }
    }

    private final class Periodic implements Runnable {
        @Override
        public void run() {
            sendAndTell("periodic");
        }
    }

    private final class Worker implements Callable<Void> {
        @Override
        public Void call() throws InterruptedException {
            while (true) {
                sendAndTell(jobs.take());
            }
        }
    }

    private record Decorator(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }

    private static final class Import implements Runnable {
        private final Runnable onFailure = () -> {};

        @Override
        public void run() {
            try {
                for (int i = 0; i < 20; i++) {
                    Sql.send("import");
                }
            } catch (IllegalStateException e) {
                onFailure.run();
            }
        }
    }
}
