package io.jdbcstat.it.apps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherAgentsIT {
    private static final String OPEN_TELEMETRY = "io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0";
    private static final String JACOCO = "org.jacoco:org.jacoco.agent:0.8.14:runtime";

    @Tag("wide")
    @ParameterizedTest(name = "jdbcstat first: {0}")
    @ValueSource(booleans = {true, false})
    void openTelemetryAndJdbcstatEachSeeEveryCallOnce(boolean first) {
        // Spans go to stderr, and nothing to any collector.
        String[] flags = {
            "-javaagent:" + MavenArtifacts.jar(OPEN_TELEMETRY),
            "-Dotel.traces.exporter=console",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-XX:TieredStopAtLevel=1"
        };
        Outcome outcome = beside(first, flags);
        assertThat(outcome.stderr()).doesNotContain("[jdbcstat]", " ERROR ", " WARN ");
        assertThat(outcome.stderr().lines().filter(line -> line.contains("insert into ledger")))
                .hasSize(21);
    }

    @Tag("wide")
    @ParameterizedTest(name = "jdbcstat first: {0}")
    @ValueSource(booleans = {true, false})
    void jacocoStillMeasuresTheDriver(boolean first) throws IOException {
        Outcome outcome =
                beside(first, "-javaagent:" + MavenArtifacts.jar(JACOCO)).quietly();
        assertThat(new String(Files.readAllBytes(outcome.directory().resolve("jacoco.exec")), UTF_8))
                .contains("org/h2/jdbc/JdbcPreparedStatement");
    }

    /** Going second, jdbcstat meets a driver that the other agent has loaded already. */
    @ParameterizedTest(name = "jdbcstat first: {0}")
    @ValueSource(booleans = {true, false})
    void driverMayBeRetransformedAndRedefined(boolean first) {
        Fork fork = Fork.of(Retransformer.class).libraries("h2");
        Outcome outcome =
                inOrder(fork, first, Jars.agentFlag(Retransformer.class)).run().quietly();
        Comparison.assertOnlyLedger(outcome.snapshot(), 3);
    }

    @Test
    void secondCopyWithTheSameSettingsIsSilent() {
        Outcome outcome = Comparison.ledgerOnH2()
                .agent("sample_rate=1")
                .agent("sample_rate=1")
                .run()
                .quietly();
        Comparison.assertOnlyLedger(outcome.snapshot(), 1);
    }

    @Test
    void renamedJarWorksAndASecondCopyYieldsToIt(@TempDir Path folder) throws IOException {
        Path renamed = Files.copy(
                Project.agentJar(),
                Files.createDirectory(folder.resolve("a b+c%20#")).resolve("apm (1).jar"));
        Outcome outcome = Comparison.ledgerOnH2()
                .flags("-javaagent:" + renamed + "=sample_rate=1,dump_on_exit=first.json")
                .agentExactly("sample_rate=0")
                .run()
                .successfully();
        assertThat(outcome.stderr()).hasLineCount(1).startsWith("[jdbcstat] already running");
        Comparison.assertOnlyLedger(outcome.snapshot("first"), 1);
    }

    private static Outcome beside(boolean first, String... flags) {
        Fork fork = Fork.of(PooledLedger.class, Comparison.H2).libraries("h2", "HikariCP");
        String without = fork.run().quietly().stdout();
        Outcome outcome = inOrder(fork, first, flags).run().successfully();
        assertThat(outcome.stdout()).isEqualTo(without);
        Comparison.assertOnlyLedger(outcome.snapshot(), 1);
        return outcome;
    }

    private static Fork inOrder(Fork fork, boolean first, String... flags) {
        return first
                ? fork.agent("sample_rate=1").flags(flags)
                : fork.flags(flags).agent("sample_rate=1");
    }

    /** An agent that loads the driver early, rewrites it as monitors do, and then replaces it as debuggers do. */
    public static final class Retransformer implements ClassFileTransformer {
        private static final List<String> CLASSES = List.of(
                "org.h2.jdbc.JdbcConnection",
                "org.h2.jdbc.JdbcStatement",
                "org.h2.jdbc.JdbcPreparedStatement",
                "org.h2.jdbc.JdbcResultSet");
        private static Instrumentation instrumentation;

        public static void premain(String arguments, Instrumentation given) throws ClassNotFoundException {
            instrumentation = given;
            given.addTransformer(new Retransformer(), true);
            for (String name : CLASSES) {
                Class.forName(name);
            }
        }

        @Override
        public byte[] transform(
                ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
            if (redefined == null) {
                return null;
            }
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(bytes).accept(writer, ClassReader.SKIP_DEBUG);
            return writer.toByteArray();
        }

        public static void main(String[] arguments) throws Exception {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:ledger")) {
                Ledger.run(connection);
                for (String name : CLASSES) {
                    instrumentation.retransformClasses(Class.forName(name));
                }
                Ledger.run(connection);
                for (String name : CLASSES) {
                    Class<?> type = Class.forName(name);
                    instrumentation.redefineClasses(new ClassDefinition(type, Jars.bytesOf(type)));
                }
                Ledger.run(connection);
            }
        }
    }
}
