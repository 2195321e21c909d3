package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command {@code run}, on plain JVMs. */
class RunIT {
    /** Sends one statement, and then ends as its argument says. */
    static final class App {
        private App() {}

        public static void main(String[] arguments) throws SQLException, InterruptedException {
            try (Connection db = DriverManager.getConnection("jdbc:h2:mem:run")) {
                db.createStatement().execute("select 1 as sent");
            }
            System.err.println("to stderr");
            System.out.println("pid=" + ProcessHandle.current().pid());
            switch (arguments[0]) {
                case "stay" -> Thread.sleep(Long.MAX_VALUE);
                case "halt" -> Runtime.getRuntime().halt(0);
                default -> System.exit(Integer.parseInt(arguments[0]));
            }
        }
    }

    @TempDir
    Path folder;

    @Test
    void withoutOptionsItShowsTheSqlAndLeavesNothing() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("it's 100%p, a b"));
        Outcome outcome = run(List.of(), app("0"))
                .flags("-Djava.io.tmpdir=" + temporary)
                .run()
                .successfully();

        assertThat(outcome.stdout()).containsSubsequence("pid=", "select ? as sent");
        assertThat(outcome.stderr()).contains("to stderr");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aCommandThatFailsKeepsItsStatusAndWritesNoBaseline() {
        Outcome outcome = run(List.of("--baseline", "b.txt", "-o", "out.json", "--settings", "label=a,b"), app("7"))
                .run();

        assertThat(outcome.exitCode()).isEqualTo(7);
        assertThat(folder.resolve("b.txt")).doesNotExist();
        assertThat(outcome.snapshot("out").info().text("label")).isEqualTo("a,b");
    }

    @ParameterizedTest
    @CsvSource({"TERM, 143", "HUP, 129"})
    void aSignalEndsTheCommandAndTheReportIsWritten(String signal, int status) {
        try (Running running = run(List.of("-o", "report.html"), app("stay")).start()) {
            running.awaitLine("pid=");
            Programs.run(folder, List.of("sh", "-c", "kill -s " + signal + " " + running.pid()));

            assertThat(running.finish().exitCode()).isEqualTo(status);
        }
        assertThat(folder.resolve("report.html")).content().contains("as sent");
    }

    @Test
    void jvmsAreAddedUpAndOneThatStaysIsStoppedAndOneThatIsKilledIsNamed() throws IOException {
        List<String> script = new ArrayList<>(List.of("sh", "-c", """
                "$@" stay > stays & "$@" 0; "$@" halt > halts; until grep -q pid= stays; do sleep 0.1; done""", "sh"));
        script.addAll(app());
        Outcome outcome = run(List.of("-o", "out.json"), script).run().successfully();

        assertThat(Dump.read(folder.resolve("out.json")).row("as sent").calls()).isEqualTo(2);
        assertThat(outcome.stderr())
                .contains("left running with the agent: [" + pidIn("stays") + "]")
                .contains("no snapshot came from JVM " + pidIn("halts"));
    }

    @Test
    void aCommandThatIsMissingOrHasNoJvmIsAnError() {
        assertThat(Cli.CURRENT.error("run", "--", "no-such-program")).contains("no-such-program");
        assertThat(Cli.CURRENT.error("run", "sh", "-c", "true")).contains("no JVM of the command");
    }

    private String pidIn(String file) throws IOException {
        return Files.readString(folder.resolve(file)).strip().substring("pid=".length());
    }

    private static List<String> app(Object... arguments) {
        return Fork.of(App.class, arguments).libraries("h2").command();
    }

    private Fork run(List<String> options, List<String> command) {
        List<String> words = new ArrayList<>(List.of("run"));
        words.addAll(options);
        words.add("--");
        words.addAll(command);
        return Projects.fork(folder, words.toArray());
    }
}
