package io.jdbcstat.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.OnEachOldJava;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which of the two jars goes to which Java. */
class OldJavaIT {
    private static final String SELECT = "select id from account where id = 7";

    @TempDir
    Path folder;

    /** JAVA_TOOL_OPTIONS reaches every JVM of a host, also those that are too old for the main jar. */
    @OnEachOldJava
    void theMainJarNamesTheOtherAndTheApplicationRuns(Jdk jdk) {
        Outcome outcome = Bank.fork().on(jdk).jar(Project.agentJar()).agent().run();

        assertThat(outcome.successfully().stdout()).isEqualTo("ready\n");
        assertThat(outcome.stderr())
                .hasLineCount(1)
                .startsWith("[jdbcstat] nothing is recorded")
                .contains("this is Java " + (jdk.version() == 8 ? "1.8" : jdk.version()), "use jdbcstat-java8.jar");
        assertThat(Cli.errorOf(Fork.cli("ps").on(jdk).jar(Project.agentJar()).run()))
                .contains("the command line needs Java 17 or later", "use jdbcstat-java8.jar");
    }

    @OnEachJdk
    void theOtherJarRunsQuietlyOnNewJavas(Jdk jdk) {
        try (Running bank =
                Bank.start(Bank.fork().on(jdk).jar(Project.java8Jar()).agent())) {
            Bank.execute(bank, 5, SELECT);
            Outcome dump = new Cli(jdk)
                    .fork("dump", bank.pid())
                    .jar(Project.java8Jar())
                    .run();

            assertThat(dump.quietly().stdout()).contains("from account");
            assertThat(bank.finish().quietly().snapshot().row("from account").calls())
                    .isEqualTo(5);
        }
    }

    @OnEachOldJava
    void attachTakesTheOtherJarFromBesideItself(Jdk jdk) throws IOException {
        // As they are named in a Maven repository.
        Path jar = Files.copy(Project.agentJar(), folder.resolve("jdbcstat-1.2.jar"));
        Files.copy(Project.java8Jar(), folder.resolve("jdbcstat-1.2-java8.jar"));
        try (Running bank = Bank.start(Bank.fork().on(jdk))) {
            Cli.CURRENT.fork("attach", bank.pid()).jar(jar).run().quietly();
            Bank.execute(bank, 3, SELECT);

            assertThat(Cli.CURRENT.dump(bank.pid()).row("from account").calls()).isEqualTo(3);
            bank.finish().quietly();
        }
    }

    @OnEachOldJava
    void attachWorksAfterTheMainJarWasRefusedAtStart(Jdk jdk) {
        try (Running bank =
                Bank.start(Bank.fork().on(jdk).jar(Project.agentJar()).agentExactly(""))) {
            assertThat(Cli.CURRENT.output("attach", bank.pid())).contains("now runs");
        }
    }

    @OnEachOldJava
    void theCommandLineRunsNoAgentOfItsOwn(Jdk jdk) {
        Fork.cli("--version")
                .on(jdk)
                .env("JAVA_TOOL_OPTIONS", "-javaagent:" + Project.java8Jar() + "=dump_on_exit=application.json")
                .in(folder)
                .run()
                .successfully();

        assertThat(folder.resolve("application.json")).doesNotExist();
    }

    @Test
    void attachRefusesWithoutASignalWhereTheOtherJarIsMissing() throws IOException {
        Path alone = Files.copy(Project.agentJar(), folder.resolve("jdbcstat.jar"));
        try (Running bank = Bank.start(Bank.fork().on(Jdk.fromTools(8)))) {
            assertThat(Cli.errorOf(Fork.cli("attach", bank.pid()).jar(alone).run()))
                    .contains("runs Java 8, which needs jdbcstat-java8.jar; put that beside " + alone);
            WrongTargetIT.assertUntouched(bank);
        }
    }

    @Tag("wide")
    @OnEachOldJava
    void theCommandsOfAnOldJavaFindAndAttachToANewOne(Jdk jdk) {
        Cli cli = new Cli(jdk);
        try (Running bank = Bank.start(Bank.fork())) {
            assertThat(cli.output("attach", bank.pid())).contains("now runs");
            Bank.execute(bank, 3, SELECT);

            assertThat(cli.output("ps")).containsPattern("(?m)^ *" + bank.pid() + " .* yes +.*Bank$");
            assertThat(cli.dump(bank.pid()).row("from account").calls()).isEqualTo(3);
            assertThat(cli.error("dump", Integer.MAX_VALUE)).contains("there is no process");
        }
    }

    @Test
    void runGivesEachJvmTheJarThatItNeeds() {
        Fork run = Fork.cli("run", "-o", "sum.json", "--", "sh", "-c", queryOn(Jdk.fromTools(8), Jdk.running()));

        assertThat(run.in(folder).run().successfully().stderr()).doesNotContain("[jdbcstat]");
        assertThat(Dump.read(folder.resolve("sum.json")).row("as answer").calls())
                .isEqualTo(2);
    }

    @Tag("wide")
    @OnEachOldJava
    void runOnAnOldJavaEndsTheJvmsThatTheCommandLeft(Jdk jdk) {
        String leaves = "mkfifo input output; "
                + String.join(" ", Bank.fork().on(jdk).command()) + " <>input >output & read ready <output";
        Outcome outcome = new Cli(jdk)
                .fork("run", "-o", "sum.json", "--", "sh", "-c", leaves)
                .in(folder)
                .run();

        assertThat(outcome.successfully().stderr()).contains("stopped 1 JVM");
        assertThat(Dump.read(folder.resolve("sum.json")).row("create table").calls())
                .isOne();
    }

    private static String queryOn(Jdk... jdks) {
        List<String> commands = new ArrayList<>();
        for (Jdk jdk : jdks) {
            commands.add("'"
                    + String.join(
                            "' '", Fork.of(Query.class).libraries("h2").on(jdk).command()) + "'");
        }
        return String.join(" && ", commands);
    }

    static final class Query {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
                connection.createStatement().execute("select 42 as answer");
            }
        }
    }
}
