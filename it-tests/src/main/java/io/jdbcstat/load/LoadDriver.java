package io.jdbcstat.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * Runs clients as pgbench does, each on its own thread and connection, which last from one run to the next.
 *
 * <p>Each client starts, counts and stops by the clock. A thread that did that for them would compete with them, and
 * among hundreds on a few cores can wait many seconds for its turn.
 */
public final class LoadDriver implements AutoCloseable {
    public static final String THREAD_NAME = "load-client";

    /** The rate at which each client starts a transaction as soon as its last has ended. */
    public static final double CLOSED_LOOP = 0;

    /** Allowed for handing one client its run. */
    private static final long HANDOVER_NANOS = 60_000;

    /** Opens one client's connection. */
    public interface Connector {
        Connection connect() throws SQLException;
    }

    /** One run. Its rate is that of all clients together, or {@link #CLOSED_LOOP}. */
    public record Plan(int clients, double perSecond, int leadInMillis, int measuredMillis) {}

    private record Times(long start, long from, long until) {
        boolean measures(long time) {
            return time >= from && time < until;
        }
    }

    private record Share(long transactions, LongStream latencies) {}

    private final Connector connector;
    private final Workload workload;
    private final List<Client> clients = new ArrayList<>();
    private final List<ExecutorService> threads = new ArrayList<>();
    private final List<Future<Share>> running = new ArrayList<>();
    private final long origin = System.nanoTime();

    private long measuredNanos;
    private long transactionsBefore;
    private long cpuBefore;

    public LoadDriver(Connector connector, Workload workload) {
        this.connector = connector;
        this.workload = workload;
    }

    /** Returns when the lead-in is over. A client calls {@code afterEach} after each transaction of a closed loop. */
    public void start(Plan plan, Runnable afterEach) throws SQLException {
        while (clients.size() < plan.clients) {
            clients.add(new Client(connector.connect(), workload));
            ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, THREAD_NAME));
            // Starts the thread.
            thread.execute(() -> {});
            threads.add(thread);
        }
        markCpu();
        measuredNanos = TimeUnit.MILLISECONDS.toNanos(plan.measuredMillis);
        long start = now() + plan.clients * HANDOVER_NANOS;
        long from = start + TimeUnit.MILLISECONDS.toNanos(plan.leadInMillis);
        Times times = new Times(start, from, from + measuredNanos);
        running.clear();
        for (int i = 0; i < plan.clients; i++) {
            Client client = clients.get(i);
            Callable<Share> loop = plan.perSecond == CLOSED_LOOP
                    ? () -> runClosed(client, times, afterEach)
                    : () -> runPaced(client, times, 1e9 * plan.clients / plan.perSecond);
            running.add(threads.get(i).submit(loop));
        }
        sleepUntil(from);
        if (plan.clients == 1) {
            // Only beside a single client is this thread sure to be on time.
            markCpu();
        }
    }

    /** Waits for the end of the run. */
    public Slice finish() throws InterruptedException, ExecutionException {
        List<Share> shares = new ArrayList<>();
        for (Future<Share> client : running) {
            shares.add(client.get());
        }
        double cpu = (double) (ThreadCpu.totalNanos() - cpuBefore) / (transactions() - transactionsBefore);
        long[] latencies =
                shares.stream().flatMapToLong(Share::latencies).sorted().toArray();
        return new Slice(
                shares.stream().mapToLong(Share::transactions).sum() * 1e9 / measuredNanos,
                cpu,
                percentile(latencies, 0.5),
                percentile(latencies, 0.99));
    }

    /** All since this driver was made, measured or not. */
    public long transactions() {
        return clients.stream().mapToLong(Client::transactions).sum();
    }

    private void markCpu() {
        cpuBefore = ThreadCpu.totalNanos();
        transactionsBefore = transactions();
    }

    private Share runClosed(Client client, Times times, Runnable afterEach) throws SQLException {
        sleepUntil(times.start);
        long measured = 0;
        long end;
        do {
            client.transact();
            afterEach.run();
            end = now();
            measured += times.measures(end) ? 1 : 0;
        } while (end < times.until);
        return new Share(measured, LongStream.empty());
    }

    /** Poisson arrivals. A client that is behind still runs all that was due, so a stall shows in every latency. */
    private Share runPaced(Client client, Times times, double meanGapNanos) throws SQLException {
        LongStream.Builder latencies = LongStream.builder();
        long measured = 0;
        long intended = times.start;
        while (true) {
            intended += (long) (meanGapNanos * ThreadLocalRandom.current().nextExponential());
            if (intended >= times.until) {
                return new Share(measured, latencies.build());
            }
            sleepUntil(intended);
            client.transact();
            if (times.measures(intended)) {
                latencies.add(now() - intended);
                measured++;
            }
        }
    }

    private void sleepUntil(long time) {
        for (long early = time - now(); early > 0; early = time - now()) {
            LockSupport.parkNanos(early);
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
