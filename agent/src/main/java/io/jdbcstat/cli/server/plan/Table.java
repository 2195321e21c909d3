package io.jdbcstat.cli.server.plan;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of a table that a plan scans. Names are quoted by the server where they must be.
 *
 * @param name with its schema
 * @param bareName without its schema, and not quoted
 * @param root the partitioned table that it is a part of, or else {@code name}
 * @param parts the tables that hold the root's rows
 * @param rootRows of all parts; so is {@code rowsWritten}
 * @param countedSince when the server began to count those; null if it does not say
 * @param columns by their names
 * @param indexes the valid ones, of all parts
 */
public record Table(
        String name,
        String bareName,
        double rows,
        double blocks,
        double bytes,
        String root,
        List<String> parts,
        double rootRows,
        double rowsWritten,
        @Nullable Instant countedSince,
        Map<String, Column> columns,
        List<Index> indexes) {
    private static final double LARGE_ROWS = 10_000;

    /** Its {@code width} in bytes and its {@code distinct} values are 0 where the server has no statistics. */
    public record Column(String type, double width, double distinct) {}

    /**
     * An index that exists.
     *
     * @param name not quoted
     * @param table the part that it is on
     * @param keys each a column or an expression
     * @param classes the operator class of each key
     * @param predicate of a partial index
     */
    public record Index(
            String name,
            String table,
            String method,
            List<String> keys,
            List<String> classes,
            @Nullable String predicate) {}

    public boolean isLarge() {
        return rootRows >= LARGE_ROWS;
    }

    public List<Index> ownIndexes() {
        return indexes.stream().filter(index -> index.table.equals(name)).toList();
    }
}
