package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a plan.
 *
 * @param type such as {@code Seq Scan}
 * @param isSubplan whether it is the root of a subquery, which runs as often as its parent asks
 * @param table the one that it scans; null for any other step
 * @param index the name of the one that it scans
 * @param rows of all parallel workers together
 * @param filter the conditions that it tests on each row
 * @param indexConditions those that it looks up in an index
 */
public record PlanNode(
        String type,
        boolean isSubplan,
        @Nullable Table table,
        String alias,
        @Nullable String index,
        double rows,
        double cost,
        List<Condition> filter,
        List<Condition> indexConditions,
        List<Condition> joinConditions,
        List<String> sortKeys,
        List<PlanNode> children) {

    private static final int MAX_SORT_KEYS = 4;

    /** Each node before its children. The server reads its own JSON. */
    private static final String NODES = """
            with recursive node(path, n, workers) as (
              select array[0::int8], ?::jsonb -> 0 -> 'Plan', 0
              union all
              select path || place, child, coalesce((n ->> 'Workers Planned')::int, workers)
              from node, jsonb_array_elements(n -> 'Plans') with ordinality children(child, place))
            select cardinality(path) as depth, n ->> 'Node Type' as type,
              coalesce(n ->> 'Parent Relationship' in ('SubPlan', 'InitPlan'), false) as is_subplan,
              (select c.oid::int8 from pg_class c join pg_namespace s on s.oid = c.relnamespace
                where c.relname = n ->> 'Relation Name' and s.nspname = n ->> 'Schema' and n ->> 'Node Type' like '%Scan'
              ) as table_id,
              coalesce(n ->> 'Alias', '') as alias, n ->> 'Index Name' as index,
              (n ->> 'Plan Rows')::float8 * case when (n ->> 'Parallel Aware')::bool
                then workers + greatest(0, 1 - 0.3 * workers) else 1 end as rows,
              (n ->> 'Total Cost')::float8 as cost, n ->> 'Filter' as filter,
              coalesce(n ->> 'Index Cond', n ->> 'Recheck Cond') as index_conditions,
              coalesce(n ->> 'Hash Cond', n ->> 'Merge Cond', n ->> 'Join Filter') as join_conditions,
              array(select jsonb_array_elements_text(n -> 'Sort Key')) as sort_keys
            from node order by path""";

    private record Row(int depth, long tableId, PlanNode node) {}

    /** From the output of EXPLAIN (VERBOSE, FORMAT JSON). */
    static PlanNode read(ReadOnlySession session, String json, Catalog catalog) throws SQLException {
        List<PlanNode> ancestors = new ArrayList<>();
        for (Row row : session.queryAlone(NODES, PlanNode::row, json)) {
            PlanNode node = row.node.on(row.tableId == 0 ? null : catalog.table(row.tableId));
            ancestors.subList(row.depth - 1, ancestors.size()).clear();
            if (row.depth > 1) {
                ancestors.get(row.depth - 2).children.add(node);
            }
            ancestors.add(node);
        }
        return ancestors.get(0);
    }

    /** This one, and all below it. */
    public Stream<PlanNode> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(PlanNode::all));
    }

    public List<PlanNode> scansOfLargeTables() {
        return all().filter(node -> node.table != null && node.table.isLarge()).toList();
    }

    /** A sort by more keys than an index should have, as that of a DISTINCT by every selected column. */
    public boolean isWideSort() {
        return sortKeys.size() > MAX_SORT_KEYS;
    }

    public boolean is(String... types) {
        return List.of(types).contains(type);
    }

    /** Whether it goes through its table with nothing to look up, in the table's order or in an index's. */
    public boolean isFullScan() {
        return is("Seq Scan") || (index != null && table != null && indexConditions.isEmpty() && !filter.isEmpty());
    }

    /** Whether one of the steps scans the index of that name. */
    public boolean uses(String indexName) {
        return all().anyMatch(node -> indexName.equals(node.index));
    }

    private PlanNode on(@Nullable Table scanned) {
        return new PlanNode(
                type,
                isSubplan,
                scanned,
                alias,
                index,
                rows,
                cost,
                filter,
                indexConditions,
                joinConditions,
                sortKeys,
                children);
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(
                row.getInt("depth"),
                row.getLong("table_id"),
                new PlanNode(
                        row.getString("type"),
                        row.getBoolean("is_subplan"),
                        null,
                        row.getString("alias"),
                        row.getString("index"),
                        row.getDouble("rows"),
                        row.getDouble("cost"),
                        Condition.allOf(row.getString("filter")),
                        Condition.allOf(row.getString("index_conditions")),
                        Condition.allOf(row.getString("join_conditions")),
                        Catalog.texts(row, "sort_keys"),
                        new ArrayList<>()));
    }
}
