package io.jdbcstat.publish.jmx;

import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.Columns;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;

/** JMX needs an answer whole, in the application's heap. This measures one first, and refuses what cannot fit. */
final class LargeAnswers {
    /** Writes the same text each time. */
    interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private static final String CURE =
            "use the command line or http=, which read in pieces, or the operations openDump and readDump";

    /** An item of a CompositeData: its map entry, its boxed value, and their places in the connector's stream. */
    private static final int ITEM_BYTES = 110;

    private LargeAnswers() {}

    static String text(Text text) throws IOException {
        Measure measure = new Measure();
        text.writeTo(measure);
        // The builder and its string. A character past Latin-1 doubles both, after a first builder was made.
        long bytes = measure.chars * (measure.latin1 ? 2 : 5);
        if (bytes > Integer.MAX_VALUE) {
            throw new IllegalStateException("this text is too long for one string; " + CURE);
        }
        HeapRoom.require(bytes, "this text", CURE);
        StringWriter out = new StringWriter((int) measure.chars);
        text.writeTo(out);
        return out.toString();
    }

    static void requireRoomFor(String attribute, Snapshot snapshot) {
        long items = switch (attribute) {
            case "Statements" ->
                snapshot.statements().stream()
                        .mapToLong(row -> Columns.STATEMENT.size()
                                + (long) row.callSites().size() * Columns.CALL_SITE.size()
                                + 2L * row.errorsBySqlstate().size())
                        .sum();
            case "Endpoints" ->
                snapshot.endpoints().stream()
                        .mapToLong(endpoint -> Columns.ENDPOINT.size()
                                + (long) endpoint.byStatement().size() * Columns.ENDPOINT_STATEMENT.size())
                        .sum();
            case "Findings" ->
                snapshot.findings().stream()
                        .mapToLong(finding ->
                                Columns.FINDING.size() + 2L * finding.evidence().size())
                        .sum();
            case "Transactions" -> (long) snapshot.transactions().size() * Columns.TRANSACTION.size();
            case "Pools" ->
                snapshot.pools().stream()
                        .mapToLong(pool ->
                                Columns.POOL.size() + (long) pool.borrowSites().size() * Columns.BORROW_SITE.size())
                        .sum();
            default -> 0;
        };
        HeapRoom.require(items * ITEM_BYTES, "the attribute " + attribute, CURE);
    }

    private static final class Measure extends Writer {
        private static final char LAST_OF_LATIN_1 = 0xff;

        long chars;
        boolean latin1 = true;

        @Override
        public void write(char[] text, int offset, int length) {
            chars += length;
            for (int at = offset; latin1 && at < offset + length; at++) {
                latin1 = text[at] <= LAST_OF_LATIN_1;
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
