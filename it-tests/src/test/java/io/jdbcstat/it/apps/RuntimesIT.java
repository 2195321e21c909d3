package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module path, trimmed runtimes and class data sharing. */
class RuntimesIT {
    @TempDir
    Path folder;

    @OnEachJdk
    void applicationPoolAndDriverAsNamedModules(Jdk jdk) {
        List<Path> modules = new ArrayList<>(Libraries.withDependencies("hsqldb", "HikariCP"));
        modules.add(Jars.of(folder.resolve("ledger.jar"), Ledger.class, PooledLedger.class));
        String path = modules.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        Fork fork = Fork.java(
                "-p",
                path,
                "--add-modules",
                "com.zaxxer.hikari",
                "-m",
                "ledger/" + PooledLedger.class.getName(),
                "jdbc:hsqldb:mem:ledger");
        Dump dump = Comparison.withAndWithoutAgent(fork.on(jdk)).snapshot();
        Comparison.assertOnlyLedger(dump, 1);
        assertThat(dump.root().list("pools")).hasSize(1);
    }

    @Tag("wide")
    @OnEachJdk
    void imageWithoutManagementLosesOnlyTheBean(Jdk jdk) {
        Fork fork = Fork.of(OnStub.class).on(link(jdk, "java.sql,java.instrument"));
        String without = fork.run().quietly().stdout();
        try (Running application = fork.agent("sample_rate=1").start()) {
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> !application.stderr().isEmpty());
            Outcome outcome = application.finish().successfully();
            assertThat(outcome.stdout()).isEqualTo(without);
            assertThat(outcome.stderr()).hasLineCount(1).startsWith("[jdbcstat] this runtime has no java.management");
            Comparison.assertRow(outcome.snapshot(), "insert into ledger", 21, 21);
            assertThat(outcome.snapshot().row("insert into ledger").isNull("total_cpu_time"))
                    .isTrue();
            assertThat(outcome.snapshot().info().count("agent_errors")).isZero();
        }
    }

    @Tag("wide")
    @OnEachJdk
    void imageWithoutSqlCostsOneLine(Jdk jdk) {
        Outcome outcome = Fork.of(NoJdbc.class)
                .on(link(jdk, "java.instrument"))
                .agent()
                .run()
                .successfully();
        assertThat(outcome.printed("ran")).isEqualTo("true");
        assertThat(outcome.stderr()).hasLineCount(1).startsWith("[jdbcstat] this runtime has no java.sql module");
    }

    @Tag("wide")
    @OnEachJdk
    void applicationsCdsArchiveStaysInUse(Jdk jdk) throws IOException {
        Path archive = folder.resolve("ledger.jsa");
        Path jar = Jars.of(folder.resolve("ledger.jar"), Ledger.class);
        Supplier<Fork> ledger = () -> Fork.java(Ledger.class.getName(), Comparison.H2)
                .classPath(jar)
                .libraries("h2")
                .on(jdk);
        String without = ledger.get()
                .flags("-XX:ArchiveClassesAtExit=" + archive)
                .run()
                .successfully()
                .printed("ledger");
        Outcome outcome = ledger.get()
                .flags("-XX:SharedArchiveFile=" + archive, "-Xshare:on", "-Xlog:class+load:file=loaded.log")
                .agent("sample_rate=1")
                .run()
                .quietly();
        assertThat(outcome.printed("ledger")).isEqualTo(without);
        // The JVM says this of any -javaagent, since that adds the module java.instrument.
        assertThat(outcome.stdout().lines().filter(line -> !line.startsWith("ledger=")))
                .allMatch(line -> jdk.version() >= 24 && line.contains("[error][cds]"));
        assertThat(Files.readAllLines(outcome.directory().resolve("loaded.log")))
                .anyMatch(line -> line.endsWith("org.h2.engine.Database source: shared objects file (top)"));
        Comparison.assertOnlyLedger(outcome.snapshot(), 1);
    }

    @Test
    void programWithoutJdbcLoadsNoByteBuddyLoggingOrManagement() throws IOException {
        Outcome outcome = Fork.of(NoJdbc.class)
                .flags("-Xlog:class+load:file=loaded.log")
                .agentExactly("")
                .run()
                .quietly();
        assertThat(Files.readAllLines(outcome.directory().resolve("loaded.log")))
                .anyMatch(line -> line.contains("io.jdbcstat.agent.AgentMain"))
                .noneMatch(line -> line.matches(
                        ".* (net\\.bytebuddy\\.asm|java\\.util\\.logging\\.LogManager|com\\.sun\\.jmx).*"));
    }

    @Test
    void commandLineNeedsNoInstrumentModule() {
        assertThat(Fork.cli("--version")
                        .flags("--limit-modules=java.base")
                        .run()
                        .quietly()
                        .stdout())
                .contains("jdbcstat");
    }

    private Jdk link(Jdk jdk, String modules) {
        Path image = folder.resolve("image");
        Programs.run(
                folder, List.of(jdk.tool("jlink").toString(), "--add-modules", modules, "--output", image.toString()));
        return new Jdk(jdk.version(), image);
    }

    /** Waits for its input to end. */
    static final class OnStub {
        public static void main(String[] arguments) throws Exception {
            Ledger.run(new StubDriver().connect());
            System.in.readAllBytes();
        }
    }

    static final class NoJdbc {
        public static void main(String[] arguments) {
            System.out.println("ran=true");
        }
    }
}
