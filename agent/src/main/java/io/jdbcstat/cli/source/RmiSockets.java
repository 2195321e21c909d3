package io.jdbcstat.cli.source;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;

/**
 * Gives JMX the time limits that it lacks, and keeps a local connection local: a JVM's own URL names whatever its
 * {@code java.rmi.server.hostname} is, which often cannot be reached from beside it. RMI has one factory for the whole
 * JVM, so one source is open at a time.
 */
final class RmiSockets extends RMISocketFactory {
    private static final int CONNECT_TIMEOUT_MS = 10_000;
    private static final int RESPONSE_TIMEOUT_MS = 30_000;

    private volatile boolean local;

    static void use(boolean local) throws IOException {
        if (getSocketFactory() == null) {
            System.setProperty("sun.rmi.transport.tcp.handshakeTimeout", Integer.toString(CONNECT_TIMEOUT_MS));
            System.setProperty("sun.rmi.transport.tcp.responseTimeout", Integer.toString(RESPONSE_TIMEOUT_MS));
            setSocketFactory(new RmiSockets());
        }
        ((RmiSockets) getSocketFactory()).local = local;
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        Socket socket = new Socket();
        // A failed connect closes the socket.
        socket.connect(
                local
                        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                        : new InetSocketAddress(host, port),
                CONNECT_TIMEOUT_MS);
        return socket;
    }

    @Override
    public ServerSocket createServerSocket(int port) throws IOException {
        return getDefaultSocketFactory().createServerSocket(port);
    }
}
