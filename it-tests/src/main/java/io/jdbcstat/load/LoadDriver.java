package io.jdbcstat.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * Runs clients as pgbench does, each on its own thread and connection, which last from one run to the next. A run is
 * {@link #start}, any lead-in, {@link #measure} and {@link #stop}, so neither ramp is in the figures.
 */
public final class LoadDriver implements AutoCloseable {
    public static final String THREAD_NAME = "load-client";

    /** The rate at which each client starts a transaction as soon as its last has ended. */
    public static final double CLOSED_LOOP = 0;

    private static final long NOT_YET = Long.MAX_VALUE;

    /** Opens one client's connection. */
    public interface Connector {
        Connection connect() throws SQLException;
    }

    private final Connector connector;
    private final Workload workload;
    private final List<Client> clients = new ArrayList<>();
    private final List<ExecutorService> threads = new ArrayList<>();
    private final List<Future<long[]>> running = new ArrayList<>();
    private final long origin = System.nanoTime();

    private volatile long measuredFrom = NOT_YET;
    private volatile long measuredUntil = NOT_YET;
    private long transactionsBefore;
    private long cpuBefore;

    public LoadDriver(Connector connector, Workload workload) {
        this.connector = connector;
        this.workload = workload;
    }

    /** Returns once every client runs. Each calls {@code afterEach} after every transaction of a closed loop. */
    public void start(int clientCount, double perSecond, Runnable afterEach) throws SQLException, InterruptedException {
        while (clients.size() < clientCount) {
            clients.add(new Client(connector.connect(), workload));
            threads.add(Executors.newSingleThreadExecutor(task -> new Thread(task, THREAD_NAME)));
        }
        measuredFrom = NOT_YET;
        measuredUntil = NOT_YET;
        running.clear();
        CountDownLatch started = new CountDownLatch(clientCount);
        for (int i = 0; i < clientCount; i++) {
            Client client = clients.get(i);
            Callable<long[]> loop = () -> {
                started.countDown();
                return perSecond == CLOSED_LOOP
                        ? runClosed(client, afterEach)
                        : runPaced(client, 1e9 * clientCount / perSecond);
            };
            running.add(threads.get(i).submit(loop));
        }
        started.await();
    }

    public void measure() {
        cpuBefore = ThreadCpu.totalNanos();
        transactionsBefore = transactions();
        measuredFrom = now();
    }

    public Slice stop() throws InterruptedException, ExecutionException {
        long transactions = transactions() - transactionsBefore;
        measuredUntil = now();
        long cpu = ThreadCpu.totalNanos() - cpuBefore;
        LongStream.Builder all = LongStream.builder();
        for (Future<long[]> client : running) {
            LongStream.of(client.get()).forEach(all);
        }
        long[] latencies = all.build().sorted().toArray();
        return new Slice(
                transactions,
                measuredUntil - measuredFrom,
                cpu,
                percentile(latencies, 0.5),
                percentile(latencies, 0.99));
    }

    /** All since this driver was made, measured or not. */
    public long transactions() {
        long sum = 0;
        for (Client client : clients) {
            sum += client.transactions();
        }
        return sum;
    }

    private long[] runClosed(Client client, Runnable afterEach) throws SQLException {
        while (measuredUntil == NOT_YET) {
            client.transact();
            afterEach.run();
        }
        return new long[0];
    }

    /** Poisson arrivals. A client that is behind still runs all that was due, so a stall shows in every latency. */
    private long[] runPaced(Client client, double meanGapNanos) throws SQLException {
        LongStream.Builder latencies = LongStream.builder();
        long intended = now();
        while (true) {
            intended += (long) (meanGapNanos * ThreadLocalRandom.current().nextExponential());
            for (long early = intended - now(); early > 0; early = intended - now()) {
                LockSupport.parkNanos(early);
            }
            if (intended >= measuredUntil) {
                return latencies.build().toArray();
            }
            client.transact();
            if (intended >= measuredFrom) {
                latencies.add(now() - intended);
            }
        }
    }

    private static double percentile(long[] sorted, double share) {
        return sorted.length == 0 ? Double.NaN : (double) sorted[(int) Math.ceil(share * sorted.length) - 1];
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    @Override
    public void close() throws SQLException {
        threads.forEach(ExecutorService::shutdown);
        for (Client client : clients) {
            client.close();
        }
    }
}
