package io.jdbcstat.url;

import io.jdbcstat.sql.Dialect;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What may be shown of a JDBC URL.
 *
 * @param label product, host, port and database, such as {@code postgresql://localhost:5432/shop} or
 *     {@code h2:mem:shop}; never a credential or a parameter. For a URL of unknown form, its scheme alone
 * @param user the user name, if one is given
 */
public record JdbcUrl(String label, @Nullable String user, Dialect dialect) {
    /** Never throws; the label and the user are at most a few hundred characters long. */
    public static JdbcUrl parse(@Nullable String url) {
        return parse(url, null);
    }

    /** The same with the properties of {@code Driver.connect}, which rank as they do in that product's driver. */
    public static JdbcUrl parse(@Nullable String url, @Nullable Properties properties) {
        return UrlParser.parse(url == null ? "" : url, properties);
    }

    /** The dialect of the product that a label names. */
    public static Dialect dialectOf(String label) {
        return Dialect.ofSubprotocol(schemeOf(label));
    }

    /**
     * The {@link #label} after {@code setCatalog} or USE. It stays where a connection is bound to its database,
     * as in PostgreSQL, Oracle and the embedded products, and wherever else the driver ignores {@code setCatalog}.
     */
    public static String labelAfterSwitch(String label, String database) {
        Dialect dialect = dialectOf(label);
        boolean switches = dialect.isMysql()
                || dialect == Dialect.SQLSERVER
                || dialect == Dialect.SNOWFLAKE
                || schemeOf(label).equals("sybase");
        if (!switches || database.isEmpty()) {
            return label;
        }
        int hosts = label.indexOf("://");
        String server = hosts < 0 ? label + "://" : label.substring(0, UrlProperties.indexOfAny(label, "/", hosts + 3));
        return UrlParser.bounded(server + "/" + database);
    }

    private static String schemeOf(String label) {
        return label.substring(0, UrlProperties.indexOfAny(label, ":", 0));
    }
}
