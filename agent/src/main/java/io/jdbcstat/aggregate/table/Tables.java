package io.jdbcstat.aggregate.table;

import io.jdbcstat.common.settings.Option;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.TransactionStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** All the rows, found by their subjects. */
public final class Tables {
    private static final int BYTES_PER_STATEMENT = 4400;
    private static final int BYTES_PER_ENDPOINT = 1600;

    /** Where tests run, the heap bounds the tables before this does. */
    private static final int ROWS_WITH_TESTS = 1_000_000;

    /** Databases and pools past this share one row, named {@code <other>}. */
    private static final int MAX_SIDE_ROWS = 128;

    private static final String OTHER = StatementKey.OTHER_QUERY;
    private static final long OTHER_KEY = Keys.ofNames(OTHER, null);
    private static final long NONE_KEY = Keys.ofNames(EndpointStats.NONE, null);

    public final BoundedTable<StatementRow> statements;
    public final BoundedTable<EndpointRow> endpoints;
    public final int max;
    public final PathPool paths = new PathPool();

    private final Long2ObjectHashMap<TransactionRow> transactions = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<PoolRow> pools = new Long2ObjectHashMap<>();

    /** Null until something has run outside a request. It is never evicted. */
    private @Nullable EndpointRow none;

    private boolean holdsTests;

    /** The wall clock, as the aggregator last read it. */
    public long nowMs;

    public Tables(int max, long nowMs) {
        this.max = max;
        this.nowMs = nowMs;
        long rows = Math.max(Option.DEFAULT_MAX, max);
        // In a small heap the application comes first.
        long heap = Runtime.getRuntime().maxMemory();
        statements = new BoundedTable<>(
                max, Math.min(rows * BYTES_PER_STATEMENT, heap / 3), 0, new Supplier<StatementRow>() {
                    @Override
                    public StatementRow get() {
                        return new StatementRow(StatementKey.OTHER, OTHER, Tables.this.nowMs);
                    }
                });
        endpoints = new BoundedTable<>(
                max, Math.min(rows * BYTES_PER_ENDPOINT, heap / 16), OTHER_KEY, new Supplier<EndpointRow>() {
                    @Override
                    public EndpointRow get() {
                        return new EndpointRow(EndpointStats.OTHER_KIND, EndpointStats.OTHER, Tables.this.nowMs);
                    }
                });
    }

    public StatementRow statement(StatementHandle handle) {
        StatementRow row = statements.get(handle.key);
        return row != null ? row : statement(handle.statementKey(), handle.text);
    }

    public StatementRow statement(StatementKey key, String query) {
        long tableKey = Keys.ofStatement(key);
        StatementRow row = tableKey == 0 ? statements.other() : statements.get(tableKey);
        return row != null ? row : statements.add(tableKey, new StatementRow(key, query, nowMs));
    }

    public boolean hasStatement(StatementKey key) {
        return statements.get(Keys.ofStatement(key)) != null;
    }

    public EndpointRow endpoint(Endpoint endpoint) {
        if (endpoint.isTest && !holdsTests) {
            makeRoomForTests();
        }
        return endpoint(endpoint.key, endpoint.kind, endpoint.name);
    }

    /** The gate needs every test and every statement. A {@code max} below the default is still obeyed. */
    private void makeRoomForTests() {
        holdsTests = true;
        if (max >= Option.DEFAULT_MAX) {
            long quarter = Runtime.getRuntime().maxMemory() / 4;
            statements.allowAtLeast(ROWS_WITH_TESTS, quarter);
            endpoints.allowAtLeast(ROWS_WITH_TESTS, quarter);
        }
    }

    public boolean holdsTests() {
        return holdsTests;
    }

    public EndpointRow endpoint(long key, String kind, String name) {
        if (key == NONE_KEY) {
            return none();
        }
        EndpointRow row = key == OTHER_KEY ? endpoints.other() : endpoints.get(key);
        return row != null ? row : endpoints.add(key, new EndpointRow(kind, name, nowMs));
    }

    public EndpointRow none() {
        EndpointRow known = none;
        if (known == null) {
            known = new EndpointRow(EndpointStats.NONE_KIND, EndpointStats.NONE, nowMs);
            none = known;
        }
        return known;
    }

    public boolean hasEndpoint(String name) {
        return name.equals(EndpointStats.NONE) ? none != null : endpoints.get(Keys.ofNames(name, null)) != null;
    }

    public List<EndpointRow> allEndpoints() {
        List<EndpointRow> all = endpoints.rows();
        if (none != null) {
            all.add(none);
        }
        return all;
    }

    public TransactionRow transactions(Database database) {
        return transactions(database.key, database.label, database.user);
    }

    public TransactionRow transactions(long key, String db, @Nullable String user) {
        TransactionRow row = transactions.get(key);
        if (row == null && transactions.size() >= MAX_SIDE_ROWS && key != OTHER_KEY) {
            return transactions(OTHER_KEY, OTHER, null);
        }
        if (row == null) {
            row = new TransactionRow(db, user);
            transactions.put(key, row);
        }
        return row;
    }

    public PoolRow pool(Pool pool) {
        return pool(pool.key, pool.name);
    }

    public PoolRow pool(long key, String name) {
        PoolRow row = pools.get(key);
        if (row == null && pools.size() >= MAX_SIDE_ROWS && key != OTHER_KEY) {
            return pool(OTHER_KEY, OTHER);
        }
        if (row == null) {
            row = new PoolRow(name);
            pools.put(key, row);
        }
        return row;
    }

    public List<TransactionStats> transactionStats() {
        List<TransactionStats> all = new ArrayList<>();
        for (TransactionRow row : transactions.values()) {
            all.add(row.toStats());
        }
        return all;
    }

    public List<PoolStats> poolStats() {
        List<PoolStats> all = new ArrayList<>();
        for (PoolRow row : pools.values()) {
            all.add(row.toStats());
        }
        return all;
    }

    List<TransactionStats> minuteTransactions() {
        return transactions.values().stream()
                .map(TransactionRow::minute)
                .filter(Objects::nonNull)
                .toList();
    }

    List<PoolStats> minutePools() {
        return pools.values().stream()
                .map(PoolRow::minute)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns whether any statement was evicted. */
    public boolean evictIfFull() {
        endpoints.evictIfFull();
        boolean evicted = statements.evictIfFull();
        if (evicted) {
            forgetRowless();
        }
        return evicted;
    }

    /** After statements have been removed. */
    public void forgetRowless() {
        for (EndpointRow row : endpoints.rows()) {
            row.forgetRowless(this);
            endpoints.weigh(row);
        }
        if (none != null) {
            none.forgetRowless(this);
        }
    }

    public void closeMinute() {
        statements.closeMinute();
        endpoints.closeMinute();
        if (none != null) {
            none.closeMinute();
        }
        transactions.values().forEach(TransactionRow::closeMinute);
        pools.values().forEach(PoolRow::closeMinute);
        if (paths.isFull()) {
            // Frees the pool of the paths that no row holds any more.
            paths.clear();
            for (StatementRow row : statements.rows()) {
                row.keepPaths(paths);
            }
            for (EndpointRow row : endpoints.rows()) {
                row.keepPaths(paths);
            }
            for (PoolRow row : pools.values()) {
                row.callers.keepPaths(paths);
            }
        }
    }

    public void resetExtremes() {
        for (StatementRow row : statements.rows()) {
            row.resetExtremes(nowMs);
        }
        for (EndpointRow row : endpoints.rows()) {
            row.resetExtremes();
        }
        for (TransactionRow row : transactions.values()) {
            row.resetExtremes();
        }
        for (PoolRow row : pools.values()) {
            row.resetExtremes();
        }
    }

    /** We cannot tell what ran while recording was off. */
    public void markAllEstimated() {
        for (StatementRow row : statements.rows()) {
            row.markEstimated();
        }
        for (EndpointRow row : allEndpoints()) {
            row.markEstimated();
        }
        for (TransactionRow row : transactions.values()) {
            row.markEstimated();
        }
        for (PoolRow row : pools.values()) {
            row.markEstimated();
        }
    }

    public void clear() {
        statements.clear();
        endpoints.clear();
        none = null;
        transactions.clear();
        for (PoolRow row : pools.values()) {
            row.callers.retire();
        }
        pools.clear();
        paths.clear();
    }

    public long bytes() {
        long bytes = statements.bytes() + endpoints.bytes() + paths.bytes() + (none == null ? 0 : none.bytes());
        for (TransactionRow row : transactions.values()) {
            bytes += row.bytes();
        }
        for (PoolRow row : pools.values()) {
            bytes += row.bytes();
        }
        return bytes;
    }
}
