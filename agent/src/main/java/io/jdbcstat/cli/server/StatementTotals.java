package io.jdbcstat.cli.server;

import io.jdbcstat.stats.StatementKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The server's own table of statements at one moment, and which of its entries are those of our rows.
 *
 * @param resetAt null if the server does not say
 * @param problems why entries are missing, each with its cure
 */
public record StatementTotals(
        Kind kind,
        Map<EntryId, ServerStats> entries,
        Map<StatementKey, List<EntryId>> matches,
        @Nullable Instant resetAt,
        Instant readAt,
        List<String> problems) {

    /** A kind of table, under the name that its users know. */
    public enum Kind {
        PG_STAT_STATEMENTS(
                "pg_stat_statements",
                Counter.CALLS,
                Counter.TOTAL_EXEC_TIME,
                Counter.TOTAL_PLAN_TIME,
                Counter.ROWS,
                Counter.SHARED_BLKS_HIT,
                Counter.SHARED_BLKS_READ,
                Counter.SHARED_BLKS_DIRTIED,
                Counter.SHARED_BLKS_WRITTEN,
                Counter.TEMP_BLKS_READ,
                Counter.TEMP_BLKS_WRITTEN,
                Counter.WAL_RECORDS,
                Counter.WAL_BYTES),
        DIGESTS(
                "the statement digests",
                Counter.CALLS,
                Counter.TOTAL_EXEC_TIME,
                Counter.ROWS,
                Counter.ROWS_EXAMINED,
                Counter.NO_INDEX_USED);

        private final String words;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<Counter> counters;

        Kind(String words, Counter... counters) {
            this.words = words;
            this.counters = List.of(counters);
        }

        String words() {
            return words;
        }

        public List<Counter> counters() {
            return counters;
        }
    }

    /** The {@code id} is the server's and not ours. The {@code role} is null where the server does not part roles. */
    public record EntryId(@Nullable String role, String id) {}
}
