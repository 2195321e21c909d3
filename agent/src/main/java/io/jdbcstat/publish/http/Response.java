package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * An answer, ready to send. It is held compressed, so a client that reads slowly pins neither a snapshot nor a large
 * page. One that is too large even so is only measured, and written a second time straight to the client.
 */
final class Response {
    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final int BUFFER_BYTES = 16 * 1024;

    private final HttpStatus status;
    private final String contentType;
    private final long plainLength;
    private final long gzippedLength;
    private final int heldBytes;
    private final boolean streams;
    private final Body plain;
    private final Body gzipped;

    Response(HttpStatus status, String contentType, Body body) throws IOException {
        this(status, contentType, body, Integer.MAX_VALUE);
    }

    /** Past {@code maxHeldBytes}, the body must write the same bytes each time. */
    Response(HttpStatus status, String contentType, Body body, int maxHeldBytes) throws IOException {
        this.status = status;
        this.contentType = contentType;
        Beginning kept = new Beginning(maxHeldBytes);
        plainLength = compress(body, kept);
        gzippedLength = kept.length;
        streams = gzippedLength > maxHeldBytes;
        if (streams) {
            heldBytes = 0;
            plain = body;
            gzipped = out -> compress(body, out);
        } else {
            byte[] bytes = kept.bytes.toByteArray();
            heldBytes = bytes.length;
            plain = out -> expand(bytes, out);
            gzipped = out -> out.write(bytes);
        }
    }

    static Response text(HttpStatus status, String message) throws IOException {
        return new Response(status, "text/plain; charset=utf-8", out -> out.write((message + "\n").getBytes(UTF_8)));
    }

    int heldBytes() {
        return heldBytes;
    }

    /** Whether sending it renders it, and holds its snapshot meanwhile. */
    boolean streams() {
        return streams;
    }

    void send(OutputStream socket, boolean gzip, boolean withBody) throws IOException {
        OutputStream out = new BufferedOutputStream(socket, BUFFER_BYTES);
        String head = status.line
                + "\r\nDate: " + date(Instant.now())
                + "\r\nContent-Type: " + contentType
                + "\r\nContent-Length: " + (gzip ? gzippedLength : plainLength)
                + (gzip ? "\r\nContent-Encoding: gzip" : "")
                + (status == HttpStatus.UNAUTHORIZED
                        ? "\r\nWWW-Authenticate: Basic realm=\"jdbcstat\", charset=\"UTF-8\""
                        : "")
                + "\r\nAllow: GET, HEAD"
                + "\r\nCache-Control: no-store"
                + "\r\nX-Content-Type-Options: nosniff"
                + "\r\nContent-Security-Policy: frame-ancestors 'none'"
                + "\r\nCross-Origin-Resource-Policy: same-origin"
                + "\r\nConnection: close\r\n\r\n";
        out.write(head.getBytes(US_ASCII));
        if (withBody) {
            (gzip ? gzipped : plain).writeTo(out);
        }
        out.flush();
    }

    /** The JDK's format needs no locale data, but HTTP wants the day in two digits. */
    static String date(Instant time) {
        return DateTimeFormatter.RFC_1123_DATE_TIME
                .format(time.atOffset(ZoneOffset.UTC))
                .replaceFirst(", (\\d) ", ", 0$1 ");
    }

    /** Returns the length before compression. */
    private static long compress(Body body, OutputStream target) throws IOException {
        FastGzip gzip = new FastGzip(target);
        try {
            OutputStream out = new BufferedOutputStream(gzip, BUFFER_BYTES);
            body.writeTo(out);
            out.flush();
            gzip.finish();
            return gzip.plainLength();
        } finally {
            gzip.free();
        }
    }

    private static void expand(byte[] gzipped, OutputStream out) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzipped), BUFFER_BYTES)) {
            in.transferTo(out);
        }
    }

    /** Counts all bytes, and keeps them up to a limit. */
    private static final class Beginning extends OutputStream {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final int limit;
        long length;

        Beginning(int limit) {
            this.limit = limit;
        }

        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] more, int offset, int count) {
            length += count;
            if (length <= limit) {
                bytes.write(more, offset, count);
            }
        }
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }

        long plainLength() {
            return def.getBytesRead();
        }

        /** Unlike close, this leaves the socket open. */
        void free() {
            def.end();
        }
    }
}
