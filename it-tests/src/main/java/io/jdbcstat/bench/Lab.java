package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.LoadJvm;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.load.Bank;
import io.jdbcstat.load.Mode;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.DatabaseServer;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Postgres;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What one experiment works with. Closing it stops the JVMs and the server that the experiment started. */
final class Lab implements AutoCloseable {
    static final Path FOLDER = Project.root().resolve("target/bench");
    static final int ACCOUNTS = 20_000;
    static final List<String> NO_AGENT = List.of();

    /** The same for every contender, and fixed, so that none resizes its heap or meets new pages while measured. */
    static final List<String> HEAP = List.of("-Xms512m", "-Xmx512m", "-Xmn64m", "-XX:+UseG1GC");

    final Form form;
    final Report report;
    final Path log;

    final List<String> failures = new ArrayList<>();

    private final Deque<Runnable> closers = new ArrayDeque<>();

    Lab(String name, Form form, Report report) throws IOException {
        this.form = form;
        this.report = report;
        this.log = Files.writeString(FOLDER.resolve(name + ".log"), "");
    }

    /** A part of an experiment that the rest can do without. */
    interface Part {
        void run() throws Exception;
    }

    /** Notes a failure, and goes on. */
    void attempt(String what, Part part) {
        try {
            part.run();
        } catch (Exception e) {
            failures.add(what + ": " + e.toString().lines().findFirst().orElse(""));
            report.section("Failed: " + what, "```text\n" + e + "\n```\n\nSee also " + log.getFileName() + ".");
        }
    }

    static List<String> agent(String settings) {
        return List.of("-javaagent:" + Project.agentJar() + "=" + settings);
    }

    /** With metrics on, since they are its statistics, but none due while it runs; and no traces. */
    static List<String> openTelemetry() {
        return List.of(
                "-javaagent:" + MavenArtifacts.jar("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0"),
                "-Dotel.semconv-stability.opt-in=database",
                "-Dotel.metrics.exporter=console",
                "-Dotel.metric.export.interval=1d",
                "-Dotel.traces.sampler=always_off",
                "-Dotel.traces.exporter=none",
                "-Dotel.logs.exporter=none");
    }

    static String url(Database database, Mode mode) {
        return database.url() + "&sslmode=disable&" + mode.pgjdbcProperty();
    }

    /** A server with the tables of pgbench. Its pg_stat_statements is off until a connection turns it on. */
    Database postgres(int connections) throws IOException, InterruptedException, SQLException {
        DatabaseServer server = Postgres.start(
                "max_connections=" + (connections + 20),
                "compute_query_id=off",
                "pg_stat_statements.track=none",
                "password_encryption=md5",
                "autovacuum=off");
        closers.push(server::close);
        Database database = server.newDatabase();
        // Stored again as MD5: SCRAM is slow by design, and there are thousands of connections to open.
        database.execute("alter role " + Database.USER + " password '" + Database.PASSWORD + "'");
        try (Connection connection = database.connect()) {
            Bank.create(connection, ACCOUNTS);
        }
        database.execute("create extension pg_stat_statements", "vacuum analyze");
        report.text("PostgreSQL " + versionOf(database) + " runs on the same machine, over loopback.");
        return database;
    }

    private static String versionOf(Database database) throws SQLException {
        try (Connection connection = database.connect()) {
            return connection.getMetaData().getDatabaseProductVersion();
        }
    }

    Jvm loadJvm(List<String> flags) throws IOException {
        return start(flags, LoadJvm.class);
    }

    Jvm start(List<String> flags, Class<?> main, Object... arguments) throws IOException {
        List<String> words = new ArrayList<>(HEAP);
        words.addAll(flags);
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        for (Object argument : arguments) {
            words.add(argument.toString());
        }
        return start(words);
    }

    Jvm start(List<String> arguments) throws IOException {
        Jvm jvm = new Jvm(arguments, log);
        closers.push(jvm::stop);
        return jvm;
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
