package io.jdbcstat.it.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ListedMethodsIT {
    private static final String BILLING = Billing.class.getName();

    @ParameterizedTest
    @EnumSource
    void theOutermostListedMethodIsTheRequest(Start start) {
        String listed = String.join("," + BILLING + "#", "entry_points=" + BILLING + "#run", "fail", "sink", "typo");
        try (Running running = start.of(Fork.of(Billing.class).libraries("h2"), listed)) {
            Outcome outcome = running.finish().successfully();

            assertThat(outcome.printed("result")).isEqualTo("7.5");
            assertThat(outcome.printed("thrown")).isEqualTo("on purpose");
            assertThat(outcome.stderr())
                    .containsOnlyOnce("[jdbcstat]")
                    .contains("entry_points: " + BILLING + " declares no method typo");
            Endpoints endpoints = new Endpoints(outcome.snapshot());
            assertThat(endpoints.lines())
                    .containsExactlyInAnyOrder(
                            "method " + BILLING + "#run x2 {overload=1, run=2}",
                            "method " + BILLING + "#fail x1 {run=1}",
                            "method " + BILLING + "#sink x1 {}");
            assertThat(endpoints.outside()).isEqualTo(Map.of("after", 1L));
        }
    }

    @Test
    void theListIsLiveAndTakesWildcards() {
        try (Running running =
                Start.WITH_AGENT.of(Fork.of(Steps.class).libraries("h2"), "entry_points=*$Steps#first")) {
            for (String list : List.of("io.*.entry.*Steps#*d", "none")) {
                running.send("go");
                running.awaitLine("done " + (list.equals("none") ? 1 : 0));
                Fork.cli("set", running.pid(), "entry_points=" + list).run().successfully();
            }
            Endpoints endpoints = new Endpoints(running.finish().quietly().snapshot());

            assertThat(endpoints.lines())
                    .map(line -> line.replace(Steps.class.getName(), ""))
                    .containsExactlyInAnyOrder(
                            "method #first x1 {first=1}", "method #second x1 {second=1}", "method #third x1 {third=1}");
            assertThat(endpoints.outside()).isEqualTo(Map.of("first", 2L, "second", 2L, "third", 2L));
        }
    }

    @Test
    void aModuleNeedNotReadJavaSql(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("module-info.java"), "module jobs {}");
        Files.writeString(
                folder.resolve("Job.java"),
                "package jobs; public class Job { public static void main(String[] arguments) {} }");
        String javac = Jdk.current().tool("javac").toString();
        Programs.run(folder, List.of(javac, "-d", "jobs", "module-info.java", "Job.java"));

        Outcome outcome = Fork.java("-p", folder.resolve("jobs"), "--add-modules=java.sql", "-m", "jobs/jobs.Job")
                .agent("entry_points=jobs.Job#main")
                .run()
                .quietly();

        assertThat(new Endpoints(outcome.snapshot()).lines()).containsExactly("method jobs.Job#main x1 {}");
    }

    static final class Steps {
        public static void main(String[] arguments) throws IOException {
            System.out.println("ready");
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (int round = 0; round < 3; round++) {
                in.readLine();
                first();
                second();
                third();
                System.out.println("done " + round);
            }
        }

        private static void first() {
            Sql.send("first");
        }

        private static void second() {
            Sql.send("second");
        }

        private static void third() {
            Sql.send("third");
        }
    }

    static final class Billing {
        public static void main(String[] arguments) throws IOException {
            System.out.println("ready");
            System.in.read();
            run();
            System.out.println("result=" + new Billing().run(5, 2.5));
            try {
                fail();
            } catch (IllegalStateException e) {
                System.out.println("thrown=" + e.getMessage());
            }
            try {
                sink(0);
            } catch (StackOverflowError expected) {
                Sql.send("after");
            }
        }

        private static void run() {
            Sql.send("run");
        }

        synchronized double run(long whole, double part) {
            Sql.send("overload");
            run();
            return whole + part;
        }

        static void fail() {
            run();
            throw new IllegalStateException("on purpose");
        }

        static int sink(int depth) {
            return depth < 0 ? 0 : sink(depth + 1) + 1;
        }
    }
}
