package io.jdbcstat.cli;

import io.jdbcstat.cli.server.Product;
import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.server.mysql.MySql;
import io.jdbcstat.cli.server.postgres.Postgres;
import io.jdbcstat.cli.top.Terminals;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.url.JdbcUrl;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --server}, for the commands that can ask a database server. */
final class ServerOption {
    private static final Pattern DATABASE_URL = Pattern.compile("(?is)(jdbc:|(postgres(ql)?|mysql|mariadb)://).*");

    @Option(
            names = "--server",
            paramLabel = "JDBC-URL",
            description =
                    "Also ask this database of PostgreSQL, MySQL or MariaDB. The password comes from PGPASSWORD, .pgpass, MYSQL_PWD or a prompt.")
    private @Nullable String url;

    @Option(
            names = "--server-db",
            paramLabel = "DB",
            description = "The application's db for that database, if it goes there through a pooler or a proxy.")
    private List<String> sameAs = List.of();

    @Option(names = "--driver", paramLabel = "JAR", description = "The JDBC driver for a --server of MySQL or MariaDB.")
    private @Nullable Path driver;

    /** For a command whose result, such as "the plan", is the server's alone. */
    Server require(String result) {
        Server server = open();
        if (server == null) {
            throw new CommandException(result + " comes from the server; add --server JDBC-URL");
        }
        return server;
    }

    /** Null without {@code --server}. */
    @Nullable
    Server open() {
        if (driver != null && (url == null || !MySql.isNamedBy(url))) {
            throw new CommandException("--driver goes with a --server of MySQL or MariaDB; PostgreSQL's is in our jar");
        }
        if (url == null) {
            if (!sameAs.isEmpty()) {
                throw new CommandException("--server-db says what --server stands for; give both");
            }
            return null;
        }
        if (ModuleLayer.boot().findModule("java.sql").isEmpty()) {
            throw new CommandException("--server needs the module java.sql; run this command on a full JDK");
        }
        try {
            List<String> labels =
                    sameAs.stream().map(db -> JdbcUrl.parse(db).label()).toList();
            Product product = MySql.isNamedBy(url) ? new MySql(url, driver) : new Postgres(url);
            return Server.open(product, labels, ServerOption::askForPassword);
        } catch (ServerException malformed) {
            throw new CommandException(malformed.line(), malformed);
        }
    }

    /** Reads once and prints what is missing. Without a server it gives {@link ServerView#NONE}. */
    static ServerView read(@Nullable Server server, Snapshot snapshot, PrintWriter err, Server.Part... parts) {
        return read(server, List.of(snapshot), err, parts);
    }

    static ServerView read(@Nullable Server server, List<Snapshot> jvms, PrintWriter err, Server.Part... parts) {
        ServerView view = server == null ? ServerView.NONE : server.read(jvms, parts);
        view.problems().forEach(problem -> Main.warn(err, problem));
        return view;
    }

    /** An error may quote an argument, and a URL in the wrong place may hold a password. */
    static String withoutUrls(String message, String[] arguments) {
        String safe = message;
        for (String argument : arguments) {
            Matcher url = DATABASE_URL.matcher(argument);
            if (url.find()) {
                String label = JdbcUrl.parse(url.group()).label();
                // A path has lost one of the two slashes.
                safe = safe.replace(url.group(), label).replace(url.group().replaceAll("/+", "/"), label);
            }
        }
        return safe;
    }

    @SuppressWarnings("SystemConsoleNull") // Some JDKs have a console in a pipe too, which JLine sees through.
    private static @Nullable String askForPassword() {
        Console console = System.console();
        char[] typed = console == null || !Terminals.errorIsTerminal() ? null : console.readPassword("Password: ");
        return typed == null ? null : new String(typed);
    }
}
