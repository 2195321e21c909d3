package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.url.JdbcUrl;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** The value of {@code --server}. It may hold a password, so only its label is ever shown. */
final class ServerUrl {
    /** Of two values for one property the driver takes the last, so these overrule the user's. */
    private static final String FIXED_PROPERTIES = String.join(
            "&",
            // A plan's $1 has no value to bind, which only the simple protocol allows.
            "preferQueryMode=extendedForPrepared",
            // Named statements would be lost behind a pooler.
            "prepareThreshold=0",
            "autosave=never");

    private final String url;
    private final String label;

    private ServerUrl(String url) {
        this.url = url;
        // Only the driver knows what a service stands for.
        Properties ofService = url.contains("service=") ? Driver.parseURL(url, null) : null;
        this.label = (ofService == null ? JdbcUrl.parse(url) : JdbcUrl.parse("jdbc:postgresql:/", ofService)).label();
    }

    static ServerUrl parse(String typed) throws ServerException {
        ServerUrl url = new ServerUrl(typed.strip());
        if (Driver.parseURL(url.url, null) == null || url.url.split("\\?", -1)[0].contains("@")) {
            throw new ServerException("--server is no JDBC URL of PostgreSQL, MySQL or MariaDB; write it as"
                    + " jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with the password in PGPASSWORD or .pgpass");
        }
        return url;
    }

    String label() {
        return label;
    }

    /** What {@code currentSchema} says; null without it. */
    @Nullable
    String searchPath() {
        return Objects.requireNonNull(Driver.parseURL(url, null)).getProperty("currentSchema");
    }

    /** The driver would send the search path at login, where PgBouncer refuses it. */
    String forDriver() {
        return url.replaceAll("(?<=[?&])currentSchema=[^&]*", "") + (url.contains("?") ? "&" : "?") + FIXED_PROPERTIES;
    }

    /** A mistyped separator makes a password part of a name, which the server then repeats in its error. */
    boolean mayHoldPassword() {
        String lowerCase = url.toLowerCase(Locale.ROOT);
        return lowerCase.contains("pass") || lowerCase.contains("pwd");
    }
}
