package io.jdbcstat.cli.server;

import io.jdbcstat.url.JdbcUrl;
import java.util.Locale;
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
        this.label = JdbcUrl.parse(url).label();
    }

    static ServerUrl parse(String typed) throws ServerException {
        ServerUrl url = new ServerUrl(typed.strip());
        if (Driver.parseURL(url.url, null) == null || url.url.split("\\?", -1)[0].contains("@")) {
            throw new ServerException("--server is no JDBC URL of PostgreSQL; write it as"
                    + " jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with the password in PGPASSWORD or .pgpass");
        }
        return url;
    }

    String label() {
        return label;
    }

    String forDriver() {
        return url + (url.contains("?") ? "&" : "?") + FIXED_PROPERTIES;
    }

    /** A mistyped separator makes a password part of a name, which the server then repeats in its error. */
    boolean mayHoldPassword() {
        String lowerCase = url.toLowerCase(Locale.ROOT);
        return lowerCase.contains("pass") || lowerCase.contains("pwd");
    }
}
