package io.jdbcstat.show.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.format.ExtraFields;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot and its view as two elements of a page, in a size that can be mailed. Each form is measured by writing
 * it, and none is held, since this may run on the application's heap.
 *
 * @param leftOut says what an {@link Abridgement} has taken from the snapshot; null if that is whole
 */
record PageData(
        Snapshot snapshot, ExtraFields server, @Nullable String leftOut, boolean packed) {
    /** Up to this size the JSON stays readable, so that a report can be searched like any text. */
    private static final int MOST_PLAIN_BYTES = 4_000_000;

    /** With the script, the page then stays under 10 MB. */
    private static final int MOST_PACKED_BYTES = 9_600_000;

    private static final int SAMPLED_TEXTS = 100;
    private static final int BUFFER_BYTES = 16 * 1024;

    private interface Json {
        void writeTo(Writer out) throws IOException;
    }

    /** The first form that fits: plain, packed, or packed with more and more left out. */
    static PageData fitted(Snapshot whole, ExtraFields server) throws IOException {
        PageData data = new PageData(whole, server, null, false);
        if (data.fits(MOST_PLAIN_BYTES)) {
            return data;
        }
        // A JVM that exits waits only some seconds for its page, so a form whose texts alone are too large is not
        // tried.
        double mostRows = MOST_PACKED_BYTES / packedBytesOfAText(whole.statements());
        data = new PageData(whole, server, null, true);
        for (Abridgement next : Abridgement.MILDEST_FIRST) {
            if (data.snapshot.statements().size() <= mostRows && data.fits(MOST_PACKED_BYTES)) {
                break;
            }
            if (Math.min(next.named(), whole.statements().size()) <= mostRows || next.isHarshest()) {
                data = new PageData(next.of(whole), server, next.words(whole), true);
            }
        }
        return data;
    }

    /** On average, from a sample. A text is in the snapshot and in the view, and four bytes stand for three. */
    private static double packedBytesOfAText(List<StatementStats> rows) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        int sample = Math.min(rows.size(), SAMPLED_TEXTS);
        try (Writer out = packing(packed)) {
            for (int i = 0; i < sample; i++) {
                out.write(rows.get(i * (rows.size() / sample)).query());
            }
        }
        return 2 * packed.size() * 4.0 / 3 / Math.max(1, sample);
    }

    private static Writer packing(OutputStream out) throws IOException {
        return new OutputStreamWriter(new FastGzip(out), UTF_8);
    }

    void writeTo(Writer out) throws IOException {
        writeElement("snapshot", json -> SnapshotJson.write(snapshot, server, json), out);
        writeElement("view", json -> PageView.write(snapshot, leftOut, json), out);
    }

    private void writeElement(String id, Json json, Writer out) throws IOException {
        out.write("<script type=\"application/" + (packed ? "gzip" : "json") + "\" id=\"" + id + "\">");
        if (packed) {
            OutputStream base64 = Base64.getEncoder().wrap(new AsciiOutput(out));
            try (Writer text = packing(base64)) {
                json.writeTo(text);
            }
        } else {
            json.writeTo(new MarkupFreeJson(out));
        }
        out.write("</script>\n");
    }

    private boolean fits(int bytes) throws IOException {
        try (Writer out = new OutputStreamWriter(new Room(bytes), UTF_8)) {
            writeTo(out);
        } catch (Room.Full full) {
            return false;
        }
        return true;
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    /** Takes so many bytes, and keeps none. */
    private static final class Room extends OutputStream {
        static final class Full extends IOException {
            private static final long serialVersionUID = 1;
        }

        private long left;

        Room(int bytes) {
            left = bytes;
        }

        @Override
        public void write(int oneByte) throws Full {
            write(new byte[1], 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws Full {
            left -= length;
            if (left < 0) {
                throw new Full();
            }
        }
    }

    /** Closing it leaves the page open. */
    private static final class AsciiOutput extends OutputStream {
        private final Writer out;

        AsciiOutput(Writer out) {
            this.out = out;
        }

        @Override
        public void write(int oneByte) throws IOException {
            out.write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(new String(bytes, offset, length, ISO_8859_1));
        }
    }

    /** JSON has {@code <} only inside strings, where its escape means the same and cannot end the element. */
    private static final class MarkupFreeJson extends Writer {
        private final Writer out;

        MarkupFreeJson(Writer out) {
            this.out = out;
        }

        @Override
        public void write(char[] chars, int offset, int length) throws IOException {
            out.write(new String(chars, offset, length).replace("<", "\\u003c"));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
