package io.jdbcstat.cli.server;

import io.jdbcstat.cli.server.StatStatements.EntryId;
import io.jdbcstat.cli.server.StatStatements.Reading;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The entries of pg_stat_statements, added up for each of our rows. */
public final class ServerStatements {
    static final ServerStatements NONE =
            new ServerStatements(new Reading(Map.of(), Map.of(), null, Instant.EPOCH), Map.of(), null);

    private final Reading reading;
    private final Map<StatementKey, List<EntryId>> matches;

    /** The reading that the figures count from; null for the server's totals. */
    private final @Nullable Reading start;

    private ServerStatements(Reading reading, Map<StatementKey, List<EntryId>> matches, @Nullable Reading start) {
        this.reading = reading;
        this.matches = matches;
        this.start = start;
    }

    static ServerStatements join(Collection<StatementStats> rows, Reading reading) {
        MatchKeys matchKeys = new MatchKeys();
        Map<StatementKey, List<String>> ourKeys = new HashMap<>();
        rows.forEach(row -> ourKeys.put(row.key(), matchKeys.ofOurs(row.key().queryId(), row.query())));
        Set<String> wanted = new HashSet<>();
        ourKeys.values().forEach(wanted::addAll);

        Map<String, List<EntryId>> entriesByKey = new HashMap<>();
        for (EntryId id : reading.entries().keySet()) {
            reading.keys().getOrDefault(id.queryId(), List.of()).stream()
                    .filter(wanted::contains)
                    .findFirst()
                    .ifPresent(key -> entriesByKey
                            .computeIfAbsent(key, first -> new ArrayList<>())
                            .add(id));
        }
        Set<String> users =
                reading.entries().keySet().stream().map(EntryId::user).collect(Collectors.toSet());
        Map<StatementKey, List<EntryId>> matches = new HashMap<>();
        ourKeys.forEach((row, keys) -> {
            // A pooler or SET ROLE can put another role in the place of ours.
            boolean anyUser = row.user() == null || !users.contains(row.user());
            List<EntryId> ids = keys.stream()
                    .flatMap(key -> entriesByKey.getOrDefault(key, List.of()).stream())
                    .filter(id -> anyUser || id.user().equals(row.user()))
                    .toList();
            if (!ids.isEmpty()) {
                matches.put(row, ids);
            }
        });
        return new ServerStatements(reading, matches, null);
    }

    /** False without {@code --server}, and if pg_stat_statements could not be read. */
    public boolean wereRead() {
        return !reading.readAt().equals(Instant.EPOCH);
    }

    /** What the server counted between the earlier reading and this one; its totals, if that one failed. */
    public ServerStatements since(ServerStatements earlier) {
        return earlier.wereRead() && wereRead() ? new ServerStatements(reading, matches, earlier.reading) : this;
    }

    /** Null without a match. */
    public @Nullable ServerComparison compare(PeriodRow row) {
        return compare(row.statement(), row.calls(), row.total(), row.exact());
    }

    /** Null without a match. */
    public @Nullable ServerComparison compare(StatementStats row) {
        return compare(row, row.exec().count(), row.exec().total(), row.exact());
    }

    /** Says what the server's figures cover, which is never quite what ours do. */
    public String coverage() {
        if (start != null) {
            long millis = Duration.between(start.readAt(), reading.readAt()).toMillis();
            return "pg_stat_statements over the same " + Units.duration((double) millis) + ", other clients included";
        }
        Instant resetAt = reading.resetAt();
        return "pg_stat_statements since " + (resetAt == null ? "its reset" : resetAt.truncatedTo(ChronoUnit.SECONDS))
                + ": another period than ours, other clients included";
    }

    private @Nullable ServerComparison compare(StatementStats row, double calls, double totalExecTime, boolean exact) {
        List<EntryId> ids = matches.get(row.key());
        if (ids == null) {
            return null;
        }
        ServerStats sum = ids.stream().map(this::gainOf).reduce(ServerStats.ZERO, ServerStats::plus);
        return new ServerComparison(sum, calls, totalExecTime, exact, row.batchEntries() > 0);
    }

    private ServerStats gainOf(EntryId id) {
        ServerStats total = reading.entries().getOrDefault(id, ServerStats.ZERO);
        return start == null || !Objects.equals(start.resetAt(), reading.resetAt())
                ? total
                : total.since(start.entries().getOrDefault(id, ServerStats.ZERO));
    }
}
