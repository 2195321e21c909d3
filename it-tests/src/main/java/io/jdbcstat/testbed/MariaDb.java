package io.jdbcstat.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a real MariaDB with its statement digests on. */
public final class MariaDb {
    public static final String PROGRAM = "mariadbd";

    static final String GRANTS = """
            create user '%1$s'@'%2$s' identified by '%3$s';
            grant all on *.* to '%1$s'@'%2$s' with grant option;
            """.formatted(Database.USER, Database.HOST, Database.PASSWORD);

    private MariaDb() {}

    /** Each setting is {@code name=value} and overrides the defaults. */
    public static DatabaseServer start(String... settings) throws IOException, InterruptedException {
        Path folder = DatabaseServer.newFolder("mariadb");
        List<String> create = command("mariadb-install-db", folder);
        create.addAll(List.of("--skip-test-db", "--skip-name-resolve"));
        Programs.run(folder, create);

        Path grants = Files.writeString(folder.resolve("grants.sql"), GRANTS);
        int port = Ports.free();
        List<String> serve = command(PROGRAM, folder);
        serve.addAll(List.of(
                "--bind-address=" + Database.HOST,
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + grants,
                "--skip-name-resolve",
                "--character-set-server=utf8mb4",
                "--performance-schema=on"));
        List.of(settings).forEach(setting -> serve.add("--" + setting));
        return DatabaseServer.start(serve, folder, "KILL", new Database("mariadb", port, "mysql"));
    }

    private static List<String> command(String program, Path folder) {
        List<String> command = new ArrayList<>(List.of(
                Programs.require(program).toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0"));
        if (Programs.runningAsRoot()) {
            command.add("--user=root");
        }
        return command;
    }
}
