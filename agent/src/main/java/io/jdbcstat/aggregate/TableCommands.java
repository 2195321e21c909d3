package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.record.probe.JdbcProbe;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.analysis.IncidentList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What readers ask of the tables. Every method runs on the aggregator's thread, and first catches up with the queues. */
final class TableCommands {
    /** The tables, frozen. A reader's thread chooses the call sites and adds the activity. */
    record Copy(Snapshot snapshot, CallSiteChooser chooser) {}

    private final Aggregator aggregator;
    private final Channel channel;
    private final Tables tables;
    private final Origin origin;

    /** Written by the thread that stores minutes. */
    volatile long historyBytes;

    private long resetAtMs;
    private long resetAtNanos;
    private List<Run> restoredRuns = List.of();

    // Added to this run's figures: what a saved file brought, less what came before a reset.
    private long observedOffsetMs;
    private long evictedOffset;
    private long droppedOffset;

    /** What was dropped by the time of the last catching up, which a reset then forgets. */
    private long dropped;

    TableCommands(Aggregator aggregator) {
        this.aggregator = aggregator;
        this.channel = aggregator.channel;
        this.tables = aggregator.tables;
        this.origin = aggregator.origin;
        // The very moment at which the first minute began, or history would seem to reach further back.
        resetAtMs = tables.nowMs;
        resetAtNanos = channel.clock().nanoTime();
    }

    void catchUp() {
        aggregator.catchUp();
        dropped = channel.queues().dropped();
    }

    /** About what a copy takes: texts are shared, and histograms packed. */
    long bytesOfCopy() {
        return tables.statements.rows().size() * 1000L + tables.endpoints.bytes() + aggregator.windows.bytes() / 4;
    }

    /** @param host found on the reader's thread, since that reads a file */
    Copy copy(String host) {
        long now = channel.clock().nanoTime();
        List<StatementStats> rows = new ArrayList<>();

        for (StatementRow row : tables.statements.rows()) {
            rows.add(row.toStats());
        }
        CallSiteChooser chooser = aggregator.paths.chooserFor(rows);
        List<EndpointStats> endpoints = new ArrayList<>();
        for (EndpointRow row : tables.allEndpoints()) {
            endpoints.add(row.toStats(tables, chooser));
        }
        Findings draft = aggregator.findings.draft();
        aggregator.timelines.reportOpenLoops(draft);
        if (!channel.status().policy.off) {
            aggregator.watcher.reportGaps(now, draft);
        }
        Snapshot snapshot = new Snapshot(
                info(host, now),
                rows,
                List.of(),
                draft.judge(chooser),
                tables.transactionStats(),
                aggregator.paths.pastOpeners(rows, tables.poolStats()),
                aggregator.windows.all(now),
                aggregator.pools.lastTimeout,
                List.of(),
                endpoints,
                aggregator.incidents.since(Instant.ofEpochMilli(resetAtMs)),
                null);
        return new Copy(snapshot, chooser);
    }

    private Info info(String host, long now) {
        Settings settings = channel.status().policy.settings;
        return new Info(
                Instant.ofEpochMilli(tables.nowMs),
                (now - resetAtNanos) / 1_000_000 + observedOffsetMs,
                host,
                origin.pid(),
                settings.label(),
                origin.agentVersion(),
                Normaliser.VERSION,
                settings.sampleRate().toString(),
                settings.track().toString(),
                Instant.ofEpochMilli(resetAtMs),
                tables.statements.evicted() + evictedOffset,
                dropped + droppedOffset,
                channel.log().errors(),
                bytes(),
                origin.drivers(),
                restoredRuns);
    }

    private long bytes() {
        JdbcProbe probe = aggregator.probe;
        return tables.bytes()
                + aggregator.windows.bytes()
                + historyBytes
                + aggregator.findings.bytes()
                + aggregator.incidents.log.bytes()
                + aggregator.timelines.bytes()
                + channel.queues().bytes()
                + channel.tallies().bytes()
                + probe.contexts().bytes()
                + probe.handles().bytes()
                + probe.threads().bytes()
                + probe.connections().table().bytes();
    }

    /** History is not reset, and gets the part of the minute that has passed. */
    void reset() {
        aggregator.closeMinute();
        tables.clear();
        aggregator.findings.clear();
        aggregator.timelines.reset();
        aggregator.pools.clear();
        aggregator.watcher.clear();
        aggregator.probe.contexts().sweep(true);
        aggregator.forgetRowless(0);
        resetAtMs = channel.clock().epochMillis();
        resetAtNanos = channel.clock().nanoTime();
        aggregator.windows.restart(resetAtMs, resetAtNanos);
        restoredRuns = List.of();
        observedOffsetMs = 0;
        evictedOffset = 0;
        droppedOffset = -dropped;
        aggregator.relendLongCalls();
    }

    void resetStatement(long queryId) {
        aggregator.closeMinute();
        for (StatementRow row : tables.statements.rows()) {
            if (row.key.queryId() == queryId) {
                tables.statements.remove(row);
            }
        }
        tables.forgetRowless();
        aggregator.windows.forget(queryId);
        aggregator.forgetRowless(0);
        aggregator.relendLongCalls();
    }

    void resetMinMax() {
        tables.resetExtremes();
    }

    /** It may be one of several parts of a file, of which the statements come first. */
    void restore(Snapshot saved, String host) {
        for (StatementStats from : saved.statements()) {
            StatementRow row = tables.statement(from.key(), from.query());
            row.inherit(from.withCallers(tables.paths.internAll(from.callSites()), from.slowExamples()));
            tables.statements.weigh(row);
            aggregator.evictIfFull();
        }
        for (EndpointStats from : saved.endpoints()) {
            EndpointRow row = tables.endpoint(Keys.ofNames(from.name(), null), from.kind(), from.name());
            row.inherit(from);
            if (!from.name().equals(EndpointStats.NONE)) {
                tables.endpoints.weigh(row);
                aggregator.evictIfFull();
            }
        }
        for (TransactionStats from : saved.transactions()) {
            tables.transactions(Keys.ofNames(from.db(), from.user()), from.db(), from.user())
                    .inherit(from);
        }
        for (PoolStats from : saved.pools()) {
            tables.pool(Keys.ofNames(from.name(), null), from.name()).inherit(from);
        }
        for (Finding from : saved.findings()) {
            aggregator.findings.restore(from);
        }
        aggregator.windows.restore(saved.windows());
        if (aggregator.pools.lastTimeout == null) {
            aggregator.pools.lastTimeout = saved.lastBorrowTimeout();
        }
        Info info = saved.info();
        aggregator.incidents.log.restore(IncidentList.named(saved));
        restoredRuns =
                Run.afterRestore(restoredRuns, new Run(host, origin.pid(), Instant.ofEpochMilli(resetAtMs)), info);
        resetAtMs = Math.min(resetAtMs, info.statsReset().toEpochMilli());
        observedOffsetMs += info.observedMs();
        evictedOffset += info.dealloc();
        droppedOffset += info.dropped();
    }
}
