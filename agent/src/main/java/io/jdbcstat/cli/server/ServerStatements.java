package io.jdbcstat.cli.server;

import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.cli.server.StatementTotals.Kind;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's entries, added up for each of our rows. */
public final class ServerStatements {
    static final ServerStatements NONE = new ServerStatements(
            new StatementTotals(Kind.PG_STAT_STATEMENTS, Map.of(), Map.of(), null, Instant.EPOCH, List.of()));

    private final StatementTotals totals;

    /** The reading that the figures count from; null for the server's totals. */
    private final @Nullable StatementTotals start;

    /** Entries that stand for several of our rows. */
    private final Set<EntryId> shared = new HashSet<>();

    public ServerStatements(StatementTotals totals) {
        this(totals, null);
    }

    private ServerStatements(StatementTotals totals, @Nullable StatementTotals start) {
        this.totals = totals;
        this.start = start;
        Map<EntryId, Long> owners = new HashMap<>();
        totals.matches()
                .forEach((row, ids) -> ids.stream()
                        .filter(id -> owners.computeIfAbsent(id, first -> row.queryId()) != row.queryId())
                        .forEach(shared::add));
    }

    /** False without {@code --server}, and if the server's table could not be read. */
    public boolean wereRead() {
        return !totals.readAt().equals(Instant.EPOCH);
    }

    Kind kind() {
        return totals.kind();
    }

    /** What the server counted between the earlier reading and this one; its totals, if that one failed. */
    public ServerStatements since(ServerStatements earlier) {
        return earlier.wereRead() && wereRead() ? new ServerStatements(totals, earlier.totals) : this;
    }

    /** Null without a match. */
    public @Nullable ServerComparison compare(PeriodRow row) {
        return compare(row.statement(), row.calls(), row.gain().endedExecTime(), row.exact());
    }

    /** Null without a match. */
    public @Nullable ServerComparison compare(StatementStats row) {
        return compare(row, row.exec().count(), row.exec().total(), row.exact());
    }

    /** Says what the server's figures cover, which is never quite what ours do. */
    public String coverage() {
        if (start != null) {
            long millis = Duration.between(start.readAt(), totals.readAt()).toMillis();
            return kind().words() + " over the same " + Units.duration((double) millis) + ", other clients included";
        }
        Instant resetAt = totals.resetAt();
        return kind().words() + " since "
                + (resetAt == null ? "the last reset" : resetAt.truncatedTo(ChronoUnit.SECONDS))
                + ": another period than ours, other clients included";
    }

    private @Nullable ServerComparison compare(StatementStats row, double calls, double totalExecTime, boolean exact) {
        List<EntryId> ids = totals.matches().get(row.key());
        if (ids == null) {
            return null;
        }
        return new ServerComparison(
                ids.stream().map(this::gainOf).reduce(ServerStats.ZERO, ServerStats::plus),
                calls,
                totalExecTime,
                exact,
                row.batchEntries() > 0,
                ids.stream().anyMatch(shared::contains),
                ids.stream().map(EntryId::role).distinct().count() == 1
                        ? ids.get(0).role()
                        : null);
    }

    private ServerStats gainOf(EntryId id) {
        ServerStats total = totals.entries().getOrDefault(id, ServerStats.ZERO);
        return start == null || !Objects.equals(start.resetAt(), totals.resetAt())
                ? total
                : total.since(start.entries().getOrDefault(id, ServerStats.ZERO));
    }
}
