package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.url.JdbcUrl;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens connections with the user's driver. The URL may hold a password, so only its label is ever shown. */
final class MySqlLogin {
    private static final Pattern URL = Pattern.compile("(?is)jdbc:(?:mysql|mariadb)(:[^/]*//[^/?@]*/)[^/?;@]+(\\?.*)?");
    private static final String ACCESS_DENIED = "28000";

    private final String label;
    private final boolean mayHoldPassword;

    /** Without its scheme, which is the driver's own, and its database, in which the user then needs no right. */
    private final String address;

    private final @Nullable Path driverJar;
    private final Properties properties = new Properties();
    private @Nullable Driver driver;

    MySqlLogin(String url, @Nullable Path driverJar) throws ServerException {
        Matcher parts = URL.matcher(url);
        this.label = JdbcUrl.parse(url).label();
        if (!parts.matches() || !label.matches(".*//.*/.+")) {
            throw new ServerException("--server names no database of MySQL or MariaDB; write it as"
                    + " jdbc:mysql://HOST:PORT/DATABASE?user=NAME, with the password in MYSQL_PWD");
        }
        this.address = parts.group(1) + (parts.group(2) == null ? "" : parts.group(2));
        this.mayHoldPassword = url.toLowerCase(Locale.ROOT).matches("(?s).*(pass|pwd).*");
        this.driverJar = driverJar;
        properties.setProperty("connectTimeout", "3000");
        properties.setProperty(
                "socketTimeout", Integer.toString(1000 * (ReadOnlySession.STATEMENT_TIMEOUT_SECONDS + 2)));
        properties.setProperty("allowLocalInfile", "false");
        String password = System.getenv("MYSQL_PWD");
        if (password != null && !password.isEmpty()) {
            properties.setProperty("password", password);
        }
    }

    String label() {
        return label;
    }

    String database() {
        return label.substring(label.indexOf('/', label.indexOf("//") + 2) + 1);
    }

    /** Uses the prompt if the server refuses a login that had no password. It gives null if nobody can answer. */
    Connection connect(Supplier<@Nullable String> prompt) throws ServerException {
        try {
            if (driver == null) {
                driver = load();
            }
            Connection connection = driver.connect("jdbc:" + scheme(driver) + address, properties);
            if (connection == null) {
                throw new ServerException("the driver does not take the form of --server; write it as"
                        + " jdbc:mysql://HOST:PORT/DATABASE?user=NAME");
            }
            return connection;
        } catch (SQLException failure) {
            boolean hadNone = !mayHoldPassword && !properties.containsKey("password");
            String password = hadNone && ACCESS_DENIED.equals(failure.getSQLState()) ? prompt.get() : null;
            if (password == null) {
                throw new ServerException(describe(failure), failure);
            }
            properties.setProperty("password", password);
            return connect(() -> null);
        }
    }

    private Driver load() throws ServerException, SQLException {
        if (driverJar == null) {
            throw new ServerException(label + " needs a driver, which its licence keeps out of our jar; add --driver"
                    + " with the jar of MySQL Connector/J or MariaDB Connector/J");
        }
        if (!Files.isRegularFile(driverJar)) {
            throw new ServerException("--driver " + driverJar + " is no file; give the path of the driver's jar");
        }
        // MariaDB's would print each error that we word ourselves.
        System.setProperty("mariadb.logging.disable", "true");
        try {
            ClassLoader loader =
                    new URLClassLoader(new URL[] {driverJar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            for (Driver found : ServiceLoader.load(Driver.class, loader)) {
                if (found.acceptsURL("jdbc:" + scheme(found) + "://localhost/")) {
                    return found;
                }
            }
        } catch (MalformedURLException | ServiceConfigurationError | LinkageError unusable) {
            throw new ServerException(
                    "cannot load --driver " + driverJar + ": " + unusable + "; give another", unusable);
        }
        throw new ServerException("--driver " + driverJar + " holds no driver for MySQL or MariaDB; give the jar of"
                + " MySQL Connector/J or MariaDB Connector/J");
    }

    private static String scheme(Driver driver) throws SQLException {
        return driver.acceptsURL("jdbc:mariadb://localhost/") ? "mariadb" : "mysql";
    }

    private String describe(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (state.equals(ACCESS_DENIED)) {
            return label + " refused the login; check user= in --server, and the password in MYSQL_PWD";
        }
        return "cannot connect to " + label + ": "
                + (mayHoldPassword
                        ? "SQLSTATE " + state
                        : ReadOnlySession.reason(failure).lines().findFirst().orElse(""))
                + "; check the host, the port and the driver's properties in --server";
    }
}
