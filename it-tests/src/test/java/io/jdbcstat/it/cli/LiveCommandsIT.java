package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveCommandsIT {
    private static final String SELECT = "select id from account where id = 7";

    @TempDir
    Path folder;

    @OnEachJdk
    void aProcessIdIsEnoughToReadSetAndReset(Jdk jdk) {
        Cli cli = new Cli(jdk);
        // The address that the JVM advertises is one that nothing listens on.
        try (Running bank = Bank.start(Bank.fork().on(jdk).agent().flags("-Djava.rmi.server.hostname=bank.invalid"))) {
            Bank.execute(bank, 5, SELECT);
            cli.output("set", bank.pid(), "sample_rate=0", "label=blue");
            Bank.execute(bank, 9, SELECT);

            Dump dump = cli.dump(bank.pid());
            assertThat(dump.row("from account").calls()).isEqualTo(5);
            assertThat(dump.info().text("label")).isEqualTo("blue");

            cli.output("reset", bank.pid());
            assertThat(bank.finish().quietly().snapshot().rows()).isEmpty();
        }
    }

    @OnEachJdk
    void attachStartsTheAgentWithPathsFromTheCommandsFolder(Jdk jdk) {
        Cli cli = new Cli(jdk);
        try (Running bank = Bank.start(Bank.fork().on(jdk))) {
            assertThat(cli.error("dump", bank.pid())).contains("without the jdbcstat agent", "attach " + bank.pid());
            assertThat(threadNames(bank)).doesNotContain("RMI");

            assertThat(cli.fork("attach", bank.pid(), "sample_rate=1", "dump_on_exit=attached.json")
                            .in(folder)
                            .run()
                            .quietly()
                            .stdout())
                    .contains("now runs");
            assertThat(cli.error("attach", bank.pid(), "max=9")).contains("already runs", "not applied");
            Bank.execute(bank, 3, SELECT);
            bank.finish().successfully();
        }
        assertThat(Dump.read(folder.resolve("attached.json"))
                        .row("from account")
                        .calls())
                .isEqualTo(3);
    }

    @Test
    void psTellsWhichJvmsHaveTheAgentAndHidesTheirArguments() {
        try (Running with = Bank.start(Bank.fork().agent().flags("-Ddb.password=hunter2"));
                Running without = Bank.start(Bank.fork().flags("-XX:-UsePerfData"))) {
            assertThat(CURRENT.output("ps"))
                    .containsPattern("(?m)^" + with.pid() + " .* yes +" + Bank.class.getName() + "$")
                    .containsPattern("(?m)^" + without.pid() + " .* no +/.*java$")
                    .doesNotContain("hunter2");
            assertThat(threadNames(without)).doesNotContain("Attach");
        }
    }

    @Test
    void oneRunningApplicationAnswersEveryReadingCommand() {
        int port = Ports.free();
        try (Running bank = Bank.start(Bank.fork().agent("http=" + port))) {
            Bank.execute(bank, 5, SELECT);

            assertThat(Dump.parse(CURRENT.output(
                                    "dump", "http://localhost:" + port, "--last", "5m", "--format", "json"))
                            .row("from account")
                            .calls())
                    .isEqualTo(5);
            assertThat(CURRENT.output("top", bank.pid(), "-n", 2, "--interval", "0.1", "--filter", "from account"))
                    .containsPattern("(?s)live .*select id from account.*live .*select id from account")
                    .doesNotContain("\u001b");

            String id = CURRENT.output("normalize", "--dialect", "h2", SELECT).substring(0, 16);
            CURRENT.output("reset", bank.pid(), "--queryid", id);

            Bank.execute(bank, 1, "create alias nap for 'java.lang.Thread.sleep(long)'");
            bank.send("1 call nap(600000)");
            assertThat(CURRENT.dump(bank.pid()).rows("from account")).isEmpty();
            assertThat(CURRENT.output("activity", bank.pid(), "--stacks"))
                    .containsPattern("executing .* main .*call nap")
                    .contains("Bank.main(Bank.java:");
        }
    }

    @Test
    void theCommandLineRunsNoAgentOfItsOwnWhereTheEnvironmentAsksForOne() {
        CURRENT.fork("--version")
                .env("JAVA_TOOL_OPTIONS", "-javaagent:" + Project.agentJar() + "=dump_on_exit=application.json")
                .in(folder)
                .run()
                .successfully();

        assertThat(folder.resolve("application.json")).doesNotExist();
    }

    @Test
    @Tag("wide")
    void aJmxUrlTakesItsLoginFromTheEnvironment() throws IOException {
        int port = Ports.free();
        Path passwords = Files.writeString(folder.resolve("passwords"), "ops secret\n");
        Files.setPosixFilePermissions(passwords, PosixFilePermissions.fromString("rw-------"));
        Path access = Files.writeString(folder.resolve("access"), "ops readwrite\n");
        String url = "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
        try (Running bank = Bank.start(Bank.fork()
                .agent()
                .flags(
                        "-Djava.rmi.server.hostname=127.0.0.1",
                        "-Dcom.sun.management.jmxremote.host=127.0.0.1",
                        "-Dcom.sun.management.jmxremote.port=" + port,
                        "-Dcom.sun.management.jmxremote.ssl=false",
                        "-Dcom.sun.management.jmxremote.password.file=" + passwords,
                        "-Dcom.sun.management.jmxremote.access.file=" + access))) {
            Bank.execute(bank, 1, SELECT);

            assertThat(CURRENT.error("dump", url)).contains("JMX_USER");
            assertThat(CURRENT.fork("dump", url)
                            .env("JMX_USER", "ops")
                            .env("JMX_PASSWORD", "secret")
                            .run()
                            .quietly()
                            .stdout())
                    .contains("from account");
        }
        assertThat(CURRENT.error("dump", url)).contains("cannot connect");
        assertThat(CURRENT.error("dump", "http://127.0.0.1:" + port)).contains("http=PORT");
    }

    private static String threadNames(Running jvm) {
        StringBuilder names = new StringBuilder();
        try (var threads = Files.newDirectoryStream(Path.of("/proc/" + jvm.pid() + "/task"))) {
            for (Path thread : threads) {
                try {
                    names.append(Files.readString(thread.resolve("comm")));
                } catch (IOException ended) {
                    // Compiler threads come and go.
                }
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        assertThat(names).contains("VM Thread");
        return names.toString();
    }
}
