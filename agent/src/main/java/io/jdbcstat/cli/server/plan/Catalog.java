package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.sql.ValueTypes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks things up in PostgreSQL's catalog, each in a transaction of its own. It remembers tables and types. */
public final class Catalog {
    /** A table that was never analysed has no reltuples yet. */
    private static final String PARTS = """
            with scanned as (select oid, coalesce(pg_partition_root(oid), oid) as root from pg_class where oid = ?::int8::oid),
            part as (
              select c.oid, case when reltuples > 0 then reltuples else pg_stat_get_live_tuples(c.oid) end as rows
              from pg_class c, scanned
              where c.oid = scanned.oid or c.oid in (select relid from pg_partition_tree(root) where isleaf))
            """;

    private static final String TABLE = PARTS + """
            select oid::regclass::text as name, relname, rows, pg_relation_size(oid) as bytes,
              pg_relation_size(oid) / current_setting('block_size')::int as blocks, root::regclass::text as root,
              array(select oid::regclass::text from part order by 1) as parts, (select sum(rows) from part) as root_rows,
              (select sum(n_tup_ins + n_tup_upd + n_tup_del) from pg_stat_all_tables
                where relid in (select oid from part)) as rows_written,
              (select stats_reset from pg_stat_database where datname = current_database()) as counted_since
            from scanned join part using (oid) join pg_class using (oid)""";

    private static final String COLUMNS = """
            select quote_ident(a.attname), format_type(coalesce(nullif(t.typbasetype, 0), t.oid), null),
              coalesce(avg_width, 0), coalesce(case when n_distinct < 0 then -n_distinct * reltuples else n_distinct end, 0)
            from pg_attribute a join pg_type t on t.oid = atttypid join pg_class c on c.oid = attrelid
            join pg_namespace n on n.oid = relnamespace
            left join pg_stats s on (schemaname, tablename, s.attname) = (nspname, relname, a.attname) and not inherited
            where attrelid = ?::int8::oid and attnum > 0 and not attisdropped""";

    private static final String INDEXES = PARTS + """
            select relname, indrelid::regclass::text as part, amname, pg_get_expr(indpred, indrelid) as predicate,
              array(select pg_get_indexdef(indexrelid, k, false) from generate_series(1, indnkeyatts) k order by k) as keys,
              array(select opcname::text from generate_series(1, indnkeyatts) k
                join pg_opclass o on o.oid = indclass[k - 1] order by k) as classes
            from pg_index join pg_class c on c.oid = indexrelid join pg_am am on am.oid = relam
            where indrelid in (select oid from part) and indisvalid""";

    private static final String TYPE = """
            select format_type(oid, -1) from pg_type
            where typtype <> 'p' and ((typname = ? and typnamespace = 'pg_catalog'::regnamespace) or oid::text = ?)""";

    private final ReadOnlySession session;
    private final Map<Long, Table> tables = new HashMap<>();
    private final Map<String, String> types = new HashMap<>();

    Catalog(ReadOnlySession session) {
        this.session = session;
    }

    /** The schema of an extension, quoted; null if this database does not have it. */
    public @Nullable String schemaOf(String extension) throws SQLException {
        List<String> schemas = session.queryAlone(
                "select extnamespace::regnamespace::text from pg_extension where extname = ?",
                row -> row.getString(1),
                extension);
        return schemas.isEmpty() ? null : schemas.get(0);
    }

    /** Whether CREATE EXTENSION would find it. */
    public boolean offers(String extension) throws SQLException {
        return !session.queryAlone("select 1 from pg_available_extensions where name = ?", row -> true, extension)
                .isEmpty();
    }

    /** Whether this role has the rights to call the function of that name. */
    public boolean mayCall(String function) throws SQLException {
        return session.queryAlone(
                        "select bool_and(has_function_privilege(oid, 'execute') and has_schema_privilege(pronamespace, 'usage'))"
                                + " from pg_proc where proname = ?",
                        row -> row.getBoolean(1),
                        function)
                .get(0);
    }

    /** Whether every function of that name may stand in an index. */
    public boolean isImmutable(String function) throws SQLException {
        return session.queryAlone(
                        "select bool_and(provolatile = 'i') from pg_proc where proname = ?",
                        row -> row.getBoolean(1),
                        Condition.unquoted(function))
                .get(0);
    }

    /** The server's own spelling of a type that a snapshot names, which alone is safe to send. */
    public String typeName(String fromSnapshot) throws SQLException {
        String name = types.get(fromSnapshot);
        if (name == null) {
            boolean array = fromSnapshot.endsWith("[]");
            String item = array ? fromSnapshot.substring(0, fromSnapshot.length() - 2) : fromSnapshot;
            List<String> found = item.matches("\\w{1,63}")
                    ? session.queryAlone(TYPE, row -> row.getString(1), item, item)
                    : List.of();
            name = found.isEmpty() ? ValueTypes.UNKNOWN : found.get(0) + (array ? "[]" : "");
            types.put(fromSnapshot, name);
        }
        return name;
    }

    /** Null if it has just been dropped. */
    @Nullable
    Table table(long id) throws SQLException {
        if (!tables.containsKey(id)) {
            session.inTransaction(() -> read(id)).forEach(table -> tables.put(id, table));
        }
        return tables.get(id);
    }

    static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private List<Table> read(long id) throws SQLException {
        Map<String, Table.Column> columns = session
                .query(
                        COLUMNS,
                        row -> Map.entry(
                                row.getString(1),
                                new Table.Column(row.getString(2), row.getDouble(3), row.getDouble(4))),
                        id)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        List<Table.Index> indexes = session.query(
                INDEXES,
                row -> new Table.Index(
                        row.getString("relname"),
                        row.getString("part"),
                        row.getString("amname"),
                        texts(row, "keys"),
                        texts(row, "classes"),
                        row.getString("predicate")),
                id);
        return session.query(
                TABLE,
                row -> {
                    OffsetDateTime since = row.getObject("counted_since", OffsetDateTime.class);
                    return new Table(
                            row.getString("name"),
                            row.getString("relname"),
                            row.getDouble("rows"),
                            row.getDouble("blocks"),
                            row.getDouble("bytes"),
                            row.getString("root"),
                            texts(row, "parts"),
                            row.getDouble("root_rows"),
                            row.getDouble("rows_written"),
                            since == null ? null : since.toInstant(),
                            columns,
                            indexes);
                },
                id);
    }
}
