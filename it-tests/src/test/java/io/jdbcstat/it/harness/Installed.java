package io.jdbcstat.it.harness;

import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.DatabaseServer;
import io.jdbcstat.testbed.MariaDb;
import io.jdbcstat.testbed.MySql;
import io.jdbcstat.testbed.Postgres;
import io.jdbcstat.testbed.Programs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What tests need from the machine. Where it is missing the test is skipped with the reason; under CI it fails. */
public final class Installed {
    private static final Map<String, DatabaseServer> SERVERS = new HashMap<>();

    private Installed() {}

    /** Such as {@code prometheus}, {@code promtool}, {@code chromium} or {@code tmux}. */
    public static Path program(String name) {
        Optional<Path> program = Programs.find(name);
        require(name, program.isPresent());
        return program.orElseThrow();
    }

    /** For what is no program, such as a server's extension. */
    public static void require(String name, boolean installed) {
        if (!installed && Boolean.parseBoolean(System.getenv("CI"))) {
            Assertions.fail(Programs.missing(name));
        }
        Assumptions.assumeTrue(installed, Programs.missing(name));
    }

    /** A new, empty database on the one PostgreSQL server of this test run. */
    public static Database postgres() {
        return server(Postgres.PROGRAM, Postgres::start).newDatabase();
    }

    /** The same on the newest release of PostgreSQL. */
    public static Database newestPostgres() {
        return server(Postgres.NEWEST_PROGRAM, Postgres::startNewest).newDatabase();
    }

    /** A new, empty database on the one MariaDB server of this test run. */
    public static Database mariadb() {
        return server(MariaDb.PROGRAM, MariaDb::start).newDatabase();
    }

    /** The same on MySQL, which is installed for the wide suites only. */
    public static Database mysql() {
        return server(MySql.PROGRAM, MySql::start).newDatabase();
    }

    private static synchronized DatabaseServer server(String program, Callable<DatabaseServer> starter) {
        program(program);
        return SERVERS.computeIfAbsent(program, key -> Assertions.assertDoesNotThrow(starter::call));
    }
}
