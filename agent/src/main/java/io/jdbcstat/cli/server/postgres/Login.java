package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.ServerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Opens connections, with the password and the protection that psql would use. */
final class Login {
    private static final String REFUSED_BY_DRIVER = "08004";
    private static final Pattern NO_PASSWORD = Pattern.compile("no password|password is an empty");
    private static final String PASSWORD_FILE_PROPERTY = "org.postgresql.pgpassfile";

    private final ServerUrl url;

    /** Defaults, which the URL overrules. */
    private final Properties properties = new Properties();

    Login(ServerUrl url) {
        this.url = url;
        properties.setProperty("ApplicationName", "jdbcstat");
        properties.setProperty("connectTimeout", "3");
        properties.setProperty("socketTimeout", Integer.toString(ReadOnlySession.STATEMENT_TIMEOUT_SECONDS + 2));
        takeFromEnvironment("PGUSER", "user");
        takeFromEnvironment("PGPASSWORD", "password");
        // The driver looks in the account's home, where psql obeys HOME.
        Path passwordFile = Path.of(System.getenv().getOrDefault("HOME", ""), ".pgpass");
        if (System.getenv("PGPASSFILE") == null && passwordFile.isAbsolute() && Files.exists(passwordFile)) {
            System.getProperties().putIfAbsent(PASSWORD_FILE_PROPERTY, passwordFile.toString());
        }
    }

    /** Uses the prompt if the server wants a password and there is none. It gives null if nobody can answer. */
    Connection connect(Supplier<@Nullable String> prompt) throws ServerException {
        properties.putAll(
                Protection.of(System.getenv(), Objects.requireNonNull(Driver.parseURL(url.forDriver(), null))));
        try {
            return Objects.requireNonNull(new Driver().connect(url.forDriver(), properties));
        } catch (SQLException failure) {
            String password = wantsPassword(failure) ? prompt.get() : null;
            if (password == null) {
                throw new ServerException(describe(failure), failure);
            }
            properties.setProperty("password", password);
            return connect(() -> null);
        }
    }

    private void takeFromEnvironment(String variable, String property) {
        String value = System.getenv(variable);
        if (value != null && !value.isEmpty()) {
            properties.setProperty(property, value);
        }
    }

    /** The driver gives the same SQLSTATE for other refusals, such as of SSL. */
    private static boolean wantsPassword(SQLException failure) {
        return REFUSED_BY_DRIVER.equals(failure.getSQLState())
                && NO_PASSWORD.matcher(String.valueOf(failure.getMessage())).find();
    }

    private String describe(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (wantsPassword(failure)) {
            return url.label() + " wants a password; put it in PGPASSWORD or .pgpass";
        }
        if (state.equals("08001") && failure.getCause() instanceof IOException) {
            return url.label() + " does not answer; check the host and the port in --server";
        }
        return switch (state) {
            case "28P01" -> url.label() + " refused the password; check user= in --server, and PGPASSWORD or .pgpass";
            case "3D000" -> url.label() + " is no database of that server; correct the name in --server";
            case REFUSED_BY_DRIVER ->
                url.label() + " does not offer the protection that --server or a variable such as PGSSLMODE asks for: "
                        + ReadOnlySession.reason(failure);
            default ->
                "cannot connect to " + url.label() + ": "
                        + (url.mayHoldPassword() ? "SQLSTATE " + state : ReadOnlySession.reason(failure))
                        + "; try the same address and user with psql";
        };
    }
}
