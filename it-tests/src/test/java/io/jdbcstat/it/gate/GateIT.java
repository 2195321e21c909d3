package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate, on the Spring Boot application and its tests. */
class GateIT {
    private static final Path APPLICATION = Project.root().resolve("it-tests/src/spring-boot");
    private static final String TWO_FORKS = "-DforkCount=2";
    private static final String[] IN_PARALLEL = {
        "-Djunit.jupiter.execution.parallel.enabled=true", "-Djunit.jupiter.execution.parallel.mode.default=concurrent"
    };

    @TempDir
    Path folder;

    @Test
    @Tag("wide")
    void unchangedCodeAlwaysPassesAndMoreSqlFails() throws IOException, InterruptedException {
        Projects.copy(APPLICATION, project());
        runTests("--baseline", 1).successfully();
        String baseline = Files.readString(folder.resolve("sql-baseline.txt"));

        assertThat(baseline.replaceAll("h2:\\p{XDigit}{16}  ", ""))
                .containsPattern("#showsABook\n +3  select .* from book .*\n\n")
                .containsPattern(
                        "#listsAuthorsWithTheirBooks\n(.+\n)* +25  select .* from book .*\n +finding n_plus_one")
                .containsPattern("#remindsOfEachLoan\n(.+\n)* +25  update loan .*\n +finding unbatched_writes")
                .contains("#refusesAnIdThatIsNoNumber\n\n", "#servesABook\n\n")
                .containsPattern("endpoint GET /books/\\{id}\n +1  select")
                .doesNotContain("select count", "create table", "insert into author", "mem:");
        assertThat(project().resolve("target/site/jacoco/jacoco.csv"))
                .content()
                .as("no instruction missed")
                .contains("library,Reminders,0,");

        assertPassesWith(baseline, runTests("--check", 2, TWO_FORKS));
        assertThat(Dump.read(snapshot()).root().list("sources")).hasSize(2);
        assertPassesWith(baseline, runTestsUnderLoad(4, IN_PARALLEL));

        // The two faults are in different tests, so one run shows each.
        edit("CatalogueController", "return books.findById(id)", "books.findById(id + 1); return books.findById(id)");
        edit("Books", " join fetch b.author", "");
        Outcome verdict = runTests("--check", 5);

        assertThat(verdict.exitCode()).isEqualTo(1);
        assertThat(verdict.stdout())
                .containsPattern("""
                        #showsABook sent 3 statements, and now sends 6
                         +more, from 3 to 6: select .* from book .*
                         +at library.CatalogueController.book\\(CatalogueController.java:\\d+\\)""")
                .containsPattern("GET /books/\\{id}, in one request\n +more, from 1 to 2: select")
                .containsPattern("""
                        #listsBooksWithTheirAuthors sent 1 statement, and now sends 26
                         +new statement, from 0 to 25: select .* from author .*
                         +at library.*
                         +new finding n_plus_one""")
                .contains("allows, in 2 tests and 2 endpoints; and 1 changed text", "out of 9 tests and 2 endpoints.");
    }

    /** With a space in its name, as many people's folders have. */
    private Path project() {
        return folder.resolve("my library");
    }

    private Path snapshot() {
        return folder.resolve("run.json");
    }

    private void edit(String className, String from, String to) throws IOException {
        Path file = project().resolve("src/main/java/library/" + className + ".java");
        assertThat(file).content().contains(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    private Outcome runTests(String mode, int seed, String... options) {
        List<Object> command = new ArrayList<>(List.of(
                "run",
                mode,
                folder.resolve("sql-baseline.txt"),
                "-o",
                snapshot(),
                "--",
                "mvn",
                "-B",
                "-q",
                "-Pgate",
                "-Djunit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$Random",
                "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random",
                "-Djunit.jupiter.execution.order.random.seed=" + seed,
                "test"));
        command.addAll(List.of(options));
        return Projects.run(project(), command.toArray());
    }

    /** With a busy thread for each core. */
    private Outcome runTestsUnderLoad(int seed, String... options) throws InterruptedException {
        AtomicBoolean done = new AtomicBoolean();
        List<Thread> spinners = Stream.generate(() -> new Thread(() -> {
                    while (!done.get()) {
                        Thread.onSpinWait();
                    }
                }))
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        spinners.forEach(Thread::start);
        try {
            return runTests("--check", seed, options);
        } finally {
            done.set(true);
            for (Thread spinner : spinners) {
                spinner.join();
            }
        }
    }

    private void assertPassesWith(String baseline, Outcome run) throws IOException {
        assertThat(run.successfully().stdout()).contains("Passed:").doesNotContain("Changed");
        Cli.CURRENT.output("baseline", snapshot(), "-o", folder.resolve("again.txt"));
        assertThat(Files.readString(folder.resolve("again.txt"))).isEqualTo(baseline);
    }
}
