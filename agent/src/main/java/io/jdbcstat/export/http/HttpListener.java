package io.jdbcstat.export.http;

import io.jdbcstat.control.Controls;
import io.jdbcstat.log.Log;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The read-only listener behind {@code http=}. */
public final class HttpListener implements AutoCloseable {
    private HttpListener() {}

    /** Returns null, after one line in the log, when it cannot listen. */
    public static @Nullable HttpListener start(InetSocketAddress address, Controls controls, Log log) {
        log.warn("http=" + address + ": not listening");
        return null;
    }

    @Override
    public void close() {}
}
