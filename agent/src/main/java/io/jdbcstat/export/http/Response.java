package io.jdbcstat.export.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A finished answer. It is held compressed, so a client that reads slowly pins neither a snapshot nor a large page. */
final class Response {
    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final int BUFFER_BYTES = 16 * 1024;

    private final Status status;
    private final String contentType;
    private final byte[] gzipped;
    private final long plainLength;

    Response(Status status, String contentType, Body body) throws IOException {
        this.status = status;
        this.contentType = contentType;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (FastGzip gzip = new FastGzip(bytes)) {
            OutputStream out = new BufferedOutputStream(gzip, BUFFER_BYTES);
            body.writeTo(out);
            out.flush();
            gzip.finish();
            plainLength = gzip.plainLength();
        }
        gzipped = bytes.toByteArray();
    }

    static Response text(Status status, String message) throws IOException {
        return new Response(status, "text/plain; charset=utf-8", out -> out.write((message + "\n").getBytes(UTF_8)));
    }

    int heldBytes() {
        return gzipped.length;
    }

    void send(OutputStream socket, boolean gzip, boolean withBody) throws IOException {
        OutputStream out = new BufferedOutputStream(socket, BUFFER_BYTES);
        String head = status.line
                + "\r\nContent-Type: " + contentType
                + "\r\nContent-Length: " + (gzip ? gzipped.length : plainLength)
                + (gzip ? "\r\nContent-Encoding: gzip" : "")
                + "\r\nAllow: GET, HEAD"
                + "\r\nCache-Control: no-store"
                + "\r\nX-Content-Type-Options: nosniff"
                + "\r\nContent-Security-Policy: frame-ancestors 'none'"
                + "\r\nCross-Origin-Resource-Policy: same-origin"
                + "\r\nConnection: close\r\n\r\n";
        out.write(head.getBytes(US_ASCII));
        if (withBody && gzip) {
            out.write(gzipped);
        } else if (withBody) {
            try (InputStream plain = new GZIPInputStream(new ByteArrayInputStream(gzipped), BUFFER_BYTES)) {
                plain.transferTo(out);
            }
        }
        out.flush();
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }

        long plainLength() {
            return def.getBytesRead();
        }
    }
}
