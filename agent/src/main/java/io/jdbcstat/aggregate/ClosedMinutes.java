package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.MinuteRecord;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Makes the record of each minute on the aggregator's thread, and holds it until another thread takes it to be stored. */
final class ClosedMinutes {
    /** Past either, the thread that stores them is stuck, and a minute is dropped. History then shows a gap. */
    private static final int MAX_WAITING = 64;

    private static final int MAX_WAITING_ROWS = 6000;

    /** Which frames are plumbing is learnt from this many statements, when the table has grown by a tenth. */
    private static final int ROWS_TO_LEARN_FROM = 500;

    private final Aggregator aggregator;

    private final Queue<Snapshot> waiting = new ConcurrentLinkedQueue<>();
    private long droppedBefore;
    private int rowsLearnt;

    /** That under which the running minute began. Turning recording on or off ends a minute. */
    private Policy atStart;

    ClosedMinutes(Aggregator aggregator) {
        this.aggregator = aggregator;
        atStart = aggregator.channel.status().policy;
    }

    /** The running minute so far. It has no host, which takes a file to find, and has observed nothing if recording is off. */
    Snapshot open(long nowNanos) {
        Tables tables = aggregator.tables;
        Policy current = aggregator.channel.status().policy;
        Settings settings = (current.off ? atStart : current).settings;
        Span span = aggregator.windows.runningSpan(nowNanos);
        Info info = new Info(
                span.to(),
                aggregator.windows.runningMs(nowNanos),
                "",
                aggregator.origin.pid(),
                settings.label(),
                aggregator.origin.agentVersion(),
                Normaliser.VERSION,
                settings.sampleRate().toString(),
                settings.track().toString(),
                span.from(),
                0,
                aggregator.channel.queues().dropped() - droppedBefore,
                0,
                0,
                List.of());
        Snapshot minute =
                MinuteRecord.of(tables, info, chooser()).withIncidents(aggregator.incidents.since(span.from()));
        if (!isBlind()) {
            return minute;
        }
        // What it has ran in the moment since recording was turned on.
        Span moment = span.within(new Span(span.to().minusSeconds(1), span.to()));
        return minute.withInfo(info.during(
                moment, minute.statements().isEmpty() ? 0 : moment.length().toMillis(), info.dropped()));
    }

    boolean isBlind() {
        return atStart.off;
    }

    /** Call it before the tables close the minute. */
    void close(long nowNanos) {
        Snapshot minute;
        try {
            minute = open(nowNanos);
        } finally {
            atStart = aggregator.channel.status().policy;
        }
        droppedBefore += minute.info().dropped();
        int rows = 0;
        for (Snapshot earlier : waiting) {
            rows += earlier.statements().size() + earlier.endpoints().size();
        }
        if (minute.info().observedMs() > 0 && waiting.size() < MAX_WAITING && rows < MAX_WAITING_ROWS) {
            waiting.add(minute);
        }
    }

    /** The oldest that waits. Any thread may call. */
    @Nullable
    Snapshot take() {
        return waiting.poll();
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Without this, a JVM that nobody has asked for a snapshot would name a shared helper as every statement's line. */
    private CallSiteChooser chooser() {
        List<StatementRow> rows = aggregator.tables.statements.rows();
        if (rows.size() <= rowsLearnt + rowsLearnt / 10) {
            rowsLearnt = Math.min(rowsLearnt, rows.size());
            return aggregator.paths.chooser();
        }
        rowsLearnt = rows.size();
        return aggregator.paths.chooserAlsoFor(rows.stream()
                .sorted(Comparator.comparingDouble(row -> -row.get(Figure.CALLS)))
                .limit(ROWS_TO_LEARN_FROM)
                .map(StatementRow::toStats)
                .toList());
    }
}
