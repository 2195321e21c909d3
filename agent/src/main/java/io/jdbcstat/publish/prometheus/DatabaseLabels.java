package io.jdbcstat.publish.prometheus;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OpenTelemetry's attributes of a database, from a row's {@code db}. */
final class DatabaseLabels {
    private static final Pattern DB = Pattern.compile(
            "(?<product>[^:]*)(?:://(?<host>\\[[^]/]*]|[^:/,\\\\]*)[^:/,]*(?::(?<port>\\d+))?[^/]*)?[:/]?(?<name>.*)",
            Pattern.DOTALL);

    /** The convention's {@code db.system.name}, by the scheme of a JDBC URL. */
    private static final Map<String, String> SYSTEMS = Map.ofEntries(
            Map.entry("postgresql", "postgresql"),
            Map.entry("postgres", "postgresql"),
            Map.entry("pgsql", "postgresql"),
            Map.entry("mysql", "mysql"),
            Map.entry("mariadb", "mariadb"),
            Map.entry("sqlserver", "microsoft.sql_server"),
            Map.entry("mssql", "microsoft.sql_server"),
            Map.entry("oracle", "oracle.db"),
            Map.entry("h2", "h2database"),
            Map.entry("sqlite", "sqlite"),
            Map.entry("hsqldb", "hsqldb"),
            Map.entry("derby", "derby"),
            Map.entry("db2", "ibm.db2"),
            Map.entry("as400", "ibm.db2"),
            Map.entry("informix-sqli", "ibm.informix"),
            Map.entry("informix-direct", "ibm.informix"),
            Map.entry("netezza", "ibm.netezza"),
            Map.entry("clickhouse", "clickhouse"),
            Map.entry("ch", "clickhouse"),
            Map.entry("cockroachdb", "cockroachdb"),
            Map.entry("redshift", "aws.redshift"),
            Map.entry("cloudspanner", "gcp.spanner"),
            Map.entry("sap", "sap.hana"),
            Map.entry("sapdb", "sap.maxdb"),
            Map.entry("firebirdsql", "firebirdsql"),
            Map.entry("firebird", "firebirdsql"),
            Map.entry("teradata", "teradata"),
            Map.entry("trino", "trino"),
            Map.entry("hive", "hive"),
            Map.entry("hive2", "hive"),
            Map.entry("ingres", "actian.ingres"),
            Map.entry("cache", "intersystems.cache"),
            Map.entry("cassandra", "cassandra"),
            Map.entry("neo4j", "neo4j"),
            Map.entry("es", "elasticsearch"),
            Map.entry("elasticsearch", "elasticsearch"),
            Map.entry("opensearch", "opensearch"),
            Map.entry("mongodb", "mongodb"));

    private DatabaseLabels() {}

    static Labels of(String db) {
        Matcher parts = DB.matcher(db);
        if (!parts.matches()) {
            throw new AssertionError("the pattern matches any text");
        }
        Labels labels = Labels.of("db_system_name", SYSTEMS.getOrDefault(parts.group("product"), "other_sql"));
        for (var label : Map.of("server_address", "host", "server_port", "port", "db_namespace", "name")
                .entrySet()) {
            String value = parts.group(label.getValue());
            if (value != null && !value.isEmpty()) {
                labels = labels.add(label.getKey(), value);
            }
        }
        return labels;
    }
}
