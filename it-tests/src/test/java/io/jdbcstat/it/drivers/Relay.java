package io.jdbcstat.it.drivers;

import io.jdbcstat.fixture.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Passes one connection on to a loopback port, and holds back each request. */
final class Relay {
    private Relay() {}

    /** Returns the port to connect to instead. */
    static int start(int serverPort, int delayMillis) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        ServerSocket listener = new ServerSocket(0, 1, loopback);
        inBackground(() -> {
            try (listener;
                    Socket client = listener.accept();
                    Socket server = new Socket(loopback, serverPort)) {
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
                byte[] request = new byte[8192];
                for (int size; (size = client.getInputStream().read(request)) > 0; ) {
                    Wait.millis(delayMillis);
                    server.getOutputStream().write(request, 0, size);
                }
            }
        });
        return listener.getLocalPort();
    }

    private static void inBackground(Ledger.Step step) {
        Thread thread = new Thread(() -> {
            try {
                step.run();
            } catch (Exception closed) {
                // The driver reports a connection that ends too early.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
