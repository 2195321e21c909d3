package io.jdbcstat.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.PeriodSum;
import io.jdbcstat.stats.format.HistoryJson;
import io.jdbcstat.stats.migration.Migration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Records as bytes: each is one line of JSON in a gzip member of its own, so that a torn end costs only the last. */
final class Records {
    private static final int CHUNK_BYTES = 16 << 10;

    /** Far more than a file has or a record inflates to, and little enough for an application's heap. */
    private static final int MAX_LINE_BYTES =
            (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

    private Records() {}

    /** Its lighter rows go into {@code <other>} until it fits. */
    static byte[] encode(Snapshot record, Level level, int maxBytes) throws IOException {
        Snapshot kept = record;
        int rows = Math.max(record.statements().size(), record.endpoints().size());
        while (true) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes, CHUNK_BYTES), UTF_8)) {
                // A minute's only window would repeat its rows.
                HistoryJson.write(level == Level.MINUTE ? kept.withWindows(List.of()) : kept, out);
            }
            if (bytes.size() <= maxBytes || rows <= 1) {
                return bytes.toByteArray();
            }
            rows = (int) Math.max(1, rows * Math.min(0.9, (double) maxBytes / bytes.size()));
            PeriodSum lighter = new PeriodSum(record.info().span(), level.step(), rows);
            lighter.add(record);
            kept = lighter.result();
        }
    }

    /**
     * Hands over the sound records that overlap {@code wanted}, oldest first. A cut-off end is no fault, since the
     * writer may be at work, or have been killed.
     *
     * @return how many whole records there were, wanted or not
     * @throws IOException at the first damage
     */
    static int read(InputStream bytes, Span wanted, Consumer<Snapshot> to) throws IOException {
        int records = 0;
        try (Members members = new Members(bytes.readNBytes(MAX_LINE_BYTES))) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            byte[] chunk = new byte[CHUNK_BYTES];
            boolean whole = false;
            while (true) {
                // This read is the one that checks the sum of a line that has ended.
                int count = members.next(chunk);
                if (whole) {
                    Snapshot record = HistoryJson.read(new ByteArrayInputStream(line.toByteArray()), wanted);
                    if (record != null) {
                        to.accept(Migration.of(record));
                    }
                    records++;
                    line.reset();
                }
                if (count < 0) {
                    members.rethrow();
                    return records;
                }
                line.write(chunk, 0, count);
                whole = count > 0 && chunk[count - 1] == '\n';
                if (line.size() > MAX_LINE_BYTES) {
                    throw new IOException("it has a record of more than " + (MAX_LINE_BYTES >> 20) + " MB");
                }
            }
        }
    }

    /** No read spans two members. Damage in one ends the stream, and is thrown once the one before has been used. */
    private static final class Members extends GZIPInputStream {
        /** A trailer, and a header that is cut off. */
        private static final int MOST_LEFT_OVER = 8 + 26;

        private @Nullable ZipException damage;

        Members(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes), CHUNK_BYTES);
        }

        int next(byte[] chunk) throws IOException {
            try {
                int count = read(chunk);
                // The JDK takes a damaged header for the end.
                if (count < 0 && inf.getRemaining() + in.available() > MOST_LEFT_OVER) {
                    damage = new ZipException("a header is damaged");
                }
                return count;
            } catch (EOFException tornEnd) {
                return -1;
            } catch (ZipException e) {
                if (inf.finished()) {
                    // What was just read is wrong.
                    throw e;
                }
                damage = e;
                return -1;
            }
        }

        void rethrow() throws ZipException {
            if (damage != null) {
                throw damage;
            }
        }
    }
}
