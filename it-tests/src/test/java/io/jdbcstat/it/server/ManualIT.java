package io.jdbcstat.it.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types each command of the manual that uses the jar into a shell, in the order in which a reader meets them. */
class ManualIT {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern USES_THE_JAR = Pattern.compile("jdbcstat |java .*jdbcstat\\.jar");
    private static final String LOOK_UP = "select id from orders where total = ?";

    /** A JVM that is seconds old has no earlier minutes to compare. */
    private static final String TOO_YOUNG = "holds no minute before";

    @TempDir
    Path folder;

    private final Database postgres = Release.DEBIAN.newShop();
    private final Database mariadb = MySqlFamily.MARIADB.newDatabase();
    private final int firstPort = Ports.free();
    private final int secondPort = Ports.free();

    @Test
    void everyCommandRuns() throws IOException {
        mariadb.execute("create table orders (id int primary key, total int)");
        writeTheReadersFiles();
        List<String> commands = commands();
        assertThat(commands).hasSizeGreaterThan(25);
        // The first gets its agent from the guide's attach.
        try (Running first = pod(firstPort).start();
                Running second = pod(secondPort).agentExactly("").start()) {
            first.awaitLine("ready");
            second.awaitLine("ready");
            String queryid = Cli.CURRENT
                    .output("normalize", "--dialect", "postgresql", LOOK_UP)
                    .substring(0, 16);
            for (String command : commands) {
                check(command, type(command, first.pid(), queryid));
            }
            assertThat(first.stderr() + second.stderr()).doesNotContain("[jdbcstat]");
        }
    }

    private static void check(String command, Outcome outcome) {
        if (!(command.startsWith("jdbcstat diff $PID --last")
                && outcome.stderr().contains(TOO_YOUNG))) {
            assertThat(outcome.exitCode()).as("%s: %s", command, outcome).isZero();
            assertThat(outcome.stderr().lines())
                    .as(command)
                    .allMatch(line -> line.contains("Picked up ") || line.startsWith("jdbcstat: wrote "));
        }
    }

    private static List<String> commands() throws IOException {
        Path docs = Project.root().resolve("docs");
        List<Path> pages =
                new ArrayList<>(List.of(docs.resolve("guide.md"), Project.root().resolve("README.md")));
        try (Stream<Path> files = Files.list(docs)) {
            pages.addAll(files.filter(file -> file.toString().endsWith(".md") && !pages.contains(file))
                    .sorted()
                    .toList());
        }
        List<String> commands = new ArrayList<>();
        for (Path page : pages) {
            SHELL_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .flatMap(block -> block.group(1).lines())
                    .filter(line -> USES_THE_JAR.matcher(line).lookingAt())
                    .forEach(commands::add);
        }
        return commands;
    }

    private Outcome type(String command, long pid, String queryid) {
        String here = command.replace("pod-1:9477", Database.HOST + ":" + firstPort)
                .replace("pod-2:9477", Database.HOST + ":" + secondPort)
                .replace("localhost:9477", Database.HOST + ":" + firstPort)
                .replaceAll("--from \\S+ --to \\S+", "--from 10m --to 1s")
                // Nobody presses q.
                .replace(" top ", " top -n 1 --interval 1s ");
        return inFolder(Fork.java())
                .through("bash", "-c", "jdbcstat() { java -jar jdbcstat.jar \"$@\"; }\n" + here)
                .env("PID", Long.toString(pid))
                .env("QUERYID", queryid)
                .env("URL", Release.monitorUrl(postgres))
                .env("MYSQL_URL", Release.monitorUrl(mariadb))
                .env("PGPASSWORD", Database.PASSWORD)
                .env("MYSQL_PWD", Database.PASSWORD)
                .run();
    }

    private Fork pod(int port) {
        return inFolder(Fork.java("-jar", "app.jar"))
                .env("JDBCSTAT_HTTP", Integer.toString(port))
                .env("JDBCSTAT_HISTORY", "history");
    }

    private Fork inFolder(Fork fork) {
        return fork.in(folder)
                .env(
                        "PATH",
                        folder
                                + File.pathSeparator
                                + Jdk.current().tool("java").getParent()
                                + File.pathSeparator
                                + System.getenv("PATH"))
                .env("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .env("JDBCSTAT_ENTRY_POINTS", App.class.getName() + "#orderHistory")
                .env("SHOP_URLS", postgres.url() + " " + mariadb.url());
    }

    /** The jar, an application, its driver, and a build whose only test is to run that application. */
    private void writeTheReadersFiles() throws IOException {
        Files.copy(Project.agentJar(), folder.resolve("jdbcstat.jar"));
        Files.copy(Libraries.jar(MySqlFamily.MARIADB.driver), folder.resolve("driver.jar"));
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("mvn"), "#!/bin/sh\nexec java -jar app.jar\n"),
                PosixFilePermissions.fromString("rwx------"));
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.put(Attributes.Name.MAIN_CLASS, App.class.getName());
        main.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(
                                Project.target().resolve("test-classes"),
                                Libraries.jar("postgresql"),
                                folder.resolve("driver.jar"))
                        .map(entry -> entry.toUri().toString())
                        .collect(joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("app.jar")), manifest).close();
    }

    /** Sends the same requests to each database until standard input ends. */
    static final class App {
        public static void main(String[] arguments) throws Exception {
            List<Connection> connections = new ArrayList<>();
            for (String url : System.getenv("SHOP_URLS").split(" ", -1)) {
                connections.add(DriverManager.getConnection(url));
            }
            CompletableFuture<Integer> input = CompletableFuture.supplyAsync(App::readInput);
            do {
                for (Connection connection : connections) {
                    orderHistory(connection);
                }
                System.out.println("ready");
                Thread.sleep(200);
            } while (!input.isDone());
        }

        static void orderHistory(Connection connection) throws SQLException {
            try (PreparedStatement lookUp = connection.prepareStatement(LOOK_UP)) {
                lookUp.setInt(1, 17);
                lookUp.executeQuery().next();
            }
        }

        private static int readInput() {
            try {
                return System.in.read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
