package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 20,000 tests in Gradle's default heap, with no setting. A minute ends after them, as it does in any long suite. */
@Tag("wide")
public class LargeSuiteIT {
    private static final String SUITE = """
            public class Suite extends junit.framework.TestCase {
                Suite(int number) { super("t" + number); }
                protected void runTest() throws Exception { %s.work(Integer.parseInt(getName().substring(1))); }
                public static void main(String[] arguments) throws Exception {
                    var result = new junit.framework.TestResult();
                    for (int test = 0; test < 20_000; test++) new Suite(test).run(result);
                    Thread.sleep(62_000 - System.currentTimeMillis() %% 60_000);
                    System.exit(result.errorCount());
                }
            }
            """;

    /** Twenty distinct statements for each test, and a loop for every fourth. */
    public static final class Application {
        private static Connection db;

        private Application() {}

        public static void work(int test) throws SQLException {
            db = db == null ? new StubDriver().connect() : db;
            for (int i = 0; i < (test % 4 == 0 ? 30 : 20); i++) {
                int table = (test * 7 + Math.min(i, 19) * 13) % 900;
                try (PreparedStatement select = db.prepareStatement("select a from t" + table + " where id = ?")) {
                    select.executeQuery().next();
                }
            }
        }
    }

    @Test
    void everyTestAndEveryFindingIsInTheBaseline(@TempDir Path folder) throws IOException {
        Path source =
                Files.writeString(folder.resolve("Suite.java"), SUITE.formatted(Application.class.getCanonicalName()));
        Fork suite = Fork.java("Suite")
                .classPath(folder, MavenArtifacts.jar("junit:junit:4.13.2"))
                .classPath(
                        Project.target().resolve("test-classes"),
                        Project.target().resolve("classes"))
                .flags("-Xmx512m");
        String classPath = suite.command().get(suite.command().indexOf("-cp") + 1);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .isZero();
        List<String> words = new ArrayList<>(List.of("run", "--baseline", "b.txt", "--"));
        words.addAll(suite.command());

        assertThat(Projects.run(folder, words.toArray()).successfully().stdout())
                .contains("20000 of 20000 tests sent SQL; 0 executions were not compared.");
        assertThat(Files.readAllLines(folder.resolve("b.txt")).stream().filter(line -> line.endsWith("n_plus_one")))
                .hasSize(5000);
    }
}
