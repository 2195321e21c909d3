package io.jdbcstat.publish.http;

import io.jdbcstat.common.log.Log;
import java.io.BufferedInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

/** One connection, which carries one request. It runs on its own thread; the listener's thread watches its clock. */
final class Exchange implements Runnable {
    /** How long a client may take: {@code fairMs} while others wait for its place, and {@code limitMs} at most. */
    private enum Phase {
        READING(250, 10_000),
        RENDERING(Long.MAX_VALUE, Long.MAX_VALUE),
        SENDING(2_000, 60_000),
        STREAMING(5_000, 60_000),
        CLOSING(250, 2_000),
        FINISHED(Long.MAX_VALUE, Long.MAX_VALUE);

        final long fairMs;
        final long limitMs;

        Phase(long fairMs, long limitMs) {
            this.fairMs = fairMs;
            this.limitMs = limitMs;
        }
    }

    private record Progress(Phase phase, long sinceNanos, int heldBytes) {
        long elapsedMs() {
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sinceNanos);
        }
    }

    private static final int MAX_UNREAD_BYTES = 1 << 20;

    private final Socket socket;
    private final Pages pages;
    private final Log log;
    private volatile Progress progress = new Progress(Phase.READING, System.nanoTime(), 0);

    Exchange(Socket socket, Pages pages, Log log) {
        this.socket = socket;
        this.pages = pages;
        this.log = log;
    }

    @Override
    public void run() {
        try (socket) {
            enter(Phase.READING);
            InputStream in = new BufferedInputStream(socket.getInputStream());
            answer(in);
            // Closing over unread bytes resets the connection, which can cost the client its answer.
            enter(Phase.CLOSING);
            socket.shutdownOutput();
            in.skipNBytes(MAX_UNREAD_BYTES);
        } catch (IOException e) {
            // The client has left, or was dropped: no fault of the agent.
        } catch (RuntimeException | Error e) {
            log.error("http", e);
        } finally {
            enter(Phase.FINISHED);
        }
    }

    private void answer(InputStream in) throws IOException {
        try {
            HttpRequest request = HttpRequest.read(in);
            enter(Phase.RENDERING);
            pages.answer(request, response -> send(response, request));
        } catch (HttpRequest.Malformed e) {
            Response.text(e.status, String.valueOf(e.getMessage())).send(socket.getOutputStream(), false, true);
        }
    }

    private void send(Response response, HttpRequest request) throws IOException {
        OutputStream out = socket.getOutputStream();
        if (response.streams()) {
            out = new TimedOutput(out);
        } else {
            progress = new Progress(Phase.SENDING, System.nanoTime(), response.heldBytes());
        }
        response.send(out, request.acceptsGzip(), !request.method().equals("HEAD"));
    }

    private void enter(Phase phase) {
        progress = new Progress(phase, System.nanoTime(), 0);
    }

    int heldBytes() {
        return progress.heldBytes();
    }

    boolean finished() {
        return progress.phase() == Phase.FINISHED;
    }

    boolean keepsOthersWaiting() {
        Progress now = progress;
        return now.elapsedMs() > now.phase().fairMs;
    }

    boolean overdue() {
        Progress now = progress;
        boolean holdsUpAPage = now.phase() == Phase.STREAMING && pages.isAwaited();
        return now.elapsedMs() > (holdsUpAPage ? now.phase().fairMs : now.phase().limitMs);
    }

    /** Wakes the thread from any read or write. */
    void abort() {
        try {
            socket.close();
        } catch (IOException e) {
            log.error("http", e);
        }
    }

    /** For a page that is rendered as it is sent: the client's clock runs only while we wait for it. */
    private final class TimedOutput extends FilterOutputStream {
        private long waitedNanos;

        TimedOutput(OutputStream socketOutput) {
            super(socketOutput);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            long sinceNanos = System.nanoTime() - waitedNanos;
            progress = new Progress(Phase.STREAMING, sinceNanos, 0);
            out.write(bytes, offset, length);
            waitedNanos = System.nanoTime() - sinceNanos;
            enter(Phase.RENDERING);
        }
    }
}
