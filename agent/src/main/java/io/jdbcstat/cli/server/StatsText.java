package io.jdbcstat.cli.server;

import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.TextTable;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The server's figures of statements for the terminal. Every method adds nothing if they were not read. */
public final class StatsText {
    private static final String[] BYTE_UNITS = {"B", "kB", "MB", "GB", "TB"};
    private static final String POINTER = "advise, with the same --server, says which statements lack an index";

    private static final String GAP = "gap: our mean less the server's, mostly network and driver";
    private static final String OURS = "ours: our share of its calls";
    private static final List<String> DIGEST_COLUMNS =
            List.of("examined: rows for each call", "no-index: the calls that scanned a table", OURS);
    private static final List<String> BLOCK_COLUMNS = List.of(
            OURS,
            "read: blocks read for each call",
            "hit: blocks from the cache",
            "temp: temporary blocks",
            "wal: bytes for each call");

    private StatsText() {}

    /** Adds the columns that stand beside our mean. The later ones may be dropped. */
    public static void addColumns(TextTable<PeriodRow> table, ServerView server) {
        if (!server.statements().wereRead()) {
            return;
        }
        table.right("server", cell(server, StatsText::mean)).right("gap", cell(server, StatsText::gap));
        if (areDigests(server)) {
            table.right("examined", cell(server, row -> perCall(row, Counter.ROWS_EXAMINED)));
            table.right("no-index", cell(server, StatsText::withoutIndex)).droppable();
            table.right("ours", cell(server, StatsText::share)).droppable();
            return;
        }
        table.right("ours", cell(server, StatsText::share)).droppable();
        table.right("read", cell(server, row -> perCall(row, Counter.SHARED_BLKS_READ)))
                .droppable();
        table.right("hit", cell(server, row -> perCall(row, Counter.SHARED_BLKS_HIT)))
                .droppable();
        table.right("temp", cell(server, row -> perCall(row, Counter.TEMP_BLKS_WRITTEN)))
                .droppable();
        table.right("wal", cell(server, StatsText::wal)).droppable();
    }

    /** What those columns mean and cover. */
    public static List<String> legend(ServerView server, Predicate<String> hasColumn) {
        if (!server.statements().wereRead()) {
            return server.wasAsked() ? List.of(POINTER) : List.of();
        }
        return List.of(
                "server: its mean, from " + server.statements().coverage(),
                (areDigests(server) ? DIGEST_COLUMNS : BLOCK_COLUMNS)
                        .stream()
                                .filter(entry -> hasColumn.test(entry.substring(0, entry.indexOf(':'))))
                                .reduce(GAP, (text, entry) -> text + "; " + entry),
                POINTER);
    }

    /** A few lines for a statement's detail. */
    public static List<String> detail(PeriodRow row, ServerView server) {
        if (!server.statements().wereRead()) {
            return List.of();
        }
        ServerComparison comparison = server.statements().compare(row);
        if (comparison == null) {
            return List.of("no match in " + server.statements().kind().words());
        }
        ServerStats stats = comparison.server();
        List<String> lines = new ArrayList<>(List.of(server.statements().coverage()));
        String share = share(comparison);
        lines.add(Units.count(stats.calls(), true) + " calls" + (share == null ? "" : ", " + share + " of them ours")
                + ", " + Units.duration(stats.get(Counter.TOTAL_EXEC_TIME)) + " in all");
        if (stats.calls() > 0) {
            String gap = gap(comparison);
            lines.add("mean " + mean(comparison)
                    + (gap == null
                            ? ""
                            : " there and " + Units.duration(row.mean()) + " here; the gap of " + gap
                                    + " is mostly network and driver"));
            lines.add("each call: " + (areDigests(server) ? rows(comparison) : blocks(comparison)));
        }
        if (comparison.batched()) {
            lines.add("a batch is one call here and may be many there, so calls and means are not compared");
        }
        if (comparison.shared()) {
            lines.add("the server adds it up with other statements of ours, whose texts it cannot tell apart");
        }
        return lines;
    }

    /** Such as {@code 12.5MB}. */
    public static String bytes(double bytes) {
        double size = Math.rint(bytes);
        int unit = 0;
        for (; size >= 1000 && unit < BYTE_UNITS.length - 1; unit++) {
            size /= 1000;
        }
        return Units.number(size) + BYTE_UNITS[unit];
    }

    private static boolean areDigests(ServerView server) {
        return server.statements().kind() == StatementTotals.Kind.DIGESTS;
    }

    private static String blocks(ServerComparison row) {
        return perCall(row, Counter.SHARED_BLKS_READ) + " blocks read, " + perCall(row, Counter.SHARED_BLKS_HIT)
                + " hit, " + perCall(row, Counter.TEMP_BLKS_WRITTEN) + " written to temporary files, " + wal(row)
                + " of WAL";
    }

    private static String rows(ServerComparison row) {
        return perCall(row, Counter.ROWS_EXAMINED) + " rows examined, " + perCall(row, Counter.ROWS)
                + " returned or changed; " + withoutIndex(row) + " of the calls used no index";
    }

    private static String withoutIndex(ServerComparison row) {
        return Units.wholePercent(
                row.server().get(Counter.NO_INDEX_USED), row.server().calls());
    }

    private static Function<PeriodRow, @Nullable String> cell(
            ServerView server, Function<ServerComparison, @Nullable String> figure) {
        return row -> {
            ServerComparison comparison = server.statements().compare(row);
            return comparison == null || comparison.server().calls() == 0 ? null : figure.apply(comparison);
        };
    }

    private static String mean(ServerComparison row) {
        return Units.duration(row.server().meanExecTime());
    }

    private static @Nullable String gap(ServerComparison row) {
        Double gap = row.gap();
        return gap == null ? null : Phrases.mark(row.exact()) + Units.duration(gap);
    }

    private static @Nullable String share(ServerComparison row) {
        Double share = row.callShare();
        if (share == null) {
            return null;
        }
        long percent = Math.round(100 * share);
        return percent > 100 ? ">100%" : Phrases.mark(row.exact()) + percent + "%";
    }

    private static String perCall(ServerComparison row, Counter counter) {
        return Units.number(Math.rint(100 * row.server().perCall(counter)) / 100);
    }

    private static String wal(ServerComparison row) {
        return bytes(row.server().perCall(Counter.WAL_BYTES));
    }
}
