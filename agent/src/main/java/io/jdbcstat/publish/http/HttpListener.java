package io.jdbcstat.publish.http;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.thread.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The read-only listener behind {@code http=}: one thread accepts and keeps time, and each request gets another.
 *
 * <p>The JDK's own server is no guest. Its settings are system properties that are read once for the whole JVM, so
 * starting it would fix them before the application sets its own, and its time limits, off by default, could only be
 * set for the application's servers too. It also starts the JDK's logging, and small runtimes lack its module.
 */
public final class HttpListener implements AutoCloseable {
    static final int MAX_EXCHANGES = 16;
    static final int MAX_HELD_BYTES = 8 << 20;
    private static final int BACKLOG = 128;
    private static final int TICK_MS = 50;

    private final ServerSocket server;
    private final MeteredControls controls;
    private final Pages pages;
    private final Log log;
    private final Queue<Exchange> exchanges = new ConcurrentLinkedQueue<>();

    private HttpListener(ServerSocket server, InetSocketAddress address, Controls controls, Log log) {
        this.server = server;
        this.controls = new MeteredControls(controls, log);
        this.pages = new Pages(address, this.controls, log);
        this.log = log;
    }

    /** Returns null, after one line in the log, when it cannot listen. Fit for {@code premain}. */
    public static @Nullable HttpListener start(InetSocketAddress address, Controls controls, Log log) {
        InetSocketAddress resolved =
                address.isUnresolved() ? new InetSocketAddress(address.getHostString(), address.getPort()) : address;
        String refusal = "http=" + address.getHostString() + ":" + address.getPort() + " is off: cannot listen there (";
        if (resolved.isUnresolved()) {
            log.warn(refusal + "unknown host); give a name or an address of this machine");
            return null;
        }
        try {
            ServerSocket server = new ServerSocket(resolved.getPort(), BACKLOG, resolved.getAddress());
            HttpListener listener = new HttpListener(server, resolved, controls, log);
            Threads.persistent("jdbcstat-http", listener.new Acceptor(), log).start();
            return listener;
        } catch (IOException | SecurityException e) {
            log.warn(refusal + e.getMessage() + "); give a free port and an address of this machine");
            return null;
        }
    }

    /** For every reset and restore from now on, in place of the controls given, so that the metrics stay true. */
    public Controls controls() {
        return controls;
    }

    int port() {
        return server.getLocalPort();
    }

    @Override
    public void close() {
        try {
            server.close();
        } catch (IOException e) {
            log.error("http", e);
        }
    }

    private final class Acceptor implements Runnable {
        @Override
        public void run() {
            while (!server.isClosed()) {
                try {
                    acceptOne();
                } catch (SocketTimeoutException e) {
                    // Time to look at the deadlines again.
                } catch (IOException | RuntimeException | Error e) {
                    // Out of descriptors, threads or heap, which may pass.
                    if (!server.isClosed()) {
                        log.error("http", e);
                        pause(20 * TICK_MS);
                    }
                }
            }
            for (Exchange exchange : exchanges) {
                exchange.abort();
            }
        }

        private void acceptOne() throws IOException {
            dropOverdue();
            server.setSoTimeout(exchanges.isEmpty() ? 0 : TICK_MS);
            Exchange exchange = new Exchange(server.accept(), pages, log);
            try {
                while (isFull() && !server.isClosed()) {
                    makeRoom();
                }
                Threads.daemon("jdbcstat-http-request", exchange).start();
                exchanges.add(exchange);
            } catch (RuntimeException | Error e) {
                exchange.abort();
                throw e;
            }
        }

        private boolean isFull() {
            long held = 0;
            for (Exchange exchange : exchanges) {
                held += exchange.heldBytes();
            }
            return exchanges.size() >= MAX_EXCHANGES || held > MAX_HELD_BYTES;
        }

        /** Drops the first client that has had its fair time, so that stuck ones cannot keep a scrape out. */
        private void makeRoom() {
            for (Exchange exchange : exchanges) {
                if (exchange.keepsOthersWaiting()) {
                    exchange.abort();
                    break;
                }
            }
            pause(1);
            dropOverdue();
        }

        private void dropOverdue() {
            for (Iterator<Exchange> open = exchanges.iterator(); open.hasNext(); ) {
                Exchange exchange = open.next();
                if (exchange.finished()) {
                    open.remove();
                } else if (exchange.overdue()) {
                    exchange.abort();
                }
            }
        }

        private void pause(int ms) {
            Thread.interrupted(); // A stray interrupt would turn every pause into a spin.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(ms));
        }
    }
}
