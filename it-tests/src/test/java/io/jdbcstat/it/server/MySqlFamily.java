package io.jdbcstat.it.server;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.testbed.Database;
import java.util.stream.Stream;

/** The two servers of MySQL's family, each with its own driver and a user that has only the rights of the manual. */
enum MySqlFamily {
    MARIADB("mariadb-java-client"),
    MYSQL("mysql-connector-j");

    final String driver;

    MySqlFamily(String driver) {
        this.driver = driver;
    }

    Database newDatabase() {
        Database database = this == MARIADB ? Installed.mariadb() : Installed.mysql();
        createUser(database, Release.MONITOR);
        database.execute("grant process on *.* to monitor", "grant select on performance_schema.* to monitor");
        return database;
    }

    static void createUser(Database database, String name) {
        database.execute("create user if not exists " + name + " identified by '" + Database.PASSWORD + "'");
    }

    Fork cli(Database server, Object... arguments) {
        return cliAt(Release.monitorUrl(server), arguments);
    }

    Fork cliAt(String url, Object... arguments) {
        return Cli.CURRENT
                .fork(Stream.concat(Stream.of(arguments), Stream.of("--server", url, "--driver", Libraries.jar(driver)))
                        .toArray())
                .env("MYSQL_PWD", Database.PASSWORD);
    }
}
