package io.jdbcstat.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a real MySQL at its default settings. It is reached through Connector/J. */
public final class MySql {
    public static final String PROGRAM = "mysqld-8.4";

    private MySql() {}

    public static DatabaseServer start() throws IOException, InterruptedException {
        Path folder = DatabaseServer.newFolder("mysql");
        Programs.run(folder, command(folder, "--initialize-insecure"));

        int port = Ports.free();
        List<String> serve = command(
                folder,
                "--bind-address=" + Database.HOST,
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + Files.writeString(folder.resolve("grants.sql"), MariaDb.GRANTS),
                "--skip-name-resolve",
                "--skip-log-bin",
                "--mysqlx=off");
        return DatabaseServer.start(serve, folder, "KILL", new Database("mysql", port, "mysql"));
    }

    private static List<String> command(Path folder, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.require(PROGRAM).toRealPath().toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-redo-log-capacity=16M",
                "--innodb-flush-method=nosync",
                "--innodb-flush-log-at-trx-commit=0"));
        if (Programs.runningAsRoot()) {
            command.add("--user=root");
        }
        command.addAll(List.of(options));
        return command;
    }
}
