package io.jdbcstat.format.prometheus;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OpenTelemetry's attributes of a database, from a row's {@code db}. */
final class DatabaseLabels {
    private static final Pattern DB = Pattern.compile(
            "(?<product>[^:]*)(?:://(?<host>\\[[^]/]*]|[^:/,\\\\]*)[^:/,]*(?::(?<port>\\d+))?[^/]*)?[:/]?(?<name>.*)",
            Pattern.DOTALL);

    private static final Map<String, String> SYSTEMS = Map.of(
            "postgresql", "postgresql",
            "mysql", "mysql",
            "mariadb", "mariadb",
            "sqlserver", "microsoft.sql_server",
            "oracle", "oracle.db",
            "h2", "h2database",
            "sqlite", "sqlite",
            "hsqldb", "hsqldb",
            "derby", "derby",
            "db2", "ibm.db2");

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
