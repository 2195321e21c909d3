package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Programs;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's recipe, on a build of two modules that knows nothing of jdbcstat. */
@Tag("wide")
class BuildsIT {
    @TempDir
    Path folder;

    private Path project;

    @BeforeEach
    void copyTheProject() throws IOException {
        project = folder.resolve("my shop");
        Projects.copy(Project.root().resolve("it-tests/src/modules"), project);
    }

    @Test
    void mavenWithSurefireFailsafeAndJacoco() {
        // The entry point makes the agent change a class whose coverage is measured.
        Outcome first = maven("--baseline", "-Dloads=1").successfully();

        assertThat(first.stdout()).contains("Wrote b.txt: 3 tests", "3 of 3 tests sent SQL");
        assertThat(project.resolve("orders/target/site/jacoco/jacoco.csv"))
                .content()
                .containsPattern("shop,Orders,\\d+,[1-9]");

        Outcome second = maven("--check", "-Dloads=50");

        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.stdout())
                .contains("test shop.OrdersIT#lists sent 1 statement, and now sends 50", "new finding n_plus_one")
                .contains("in 1 test, out of 3 tests.");
    }

    @Test
    void gradleWithItsDaemon() throws IOException {
        Path junit = MavenArtifacts.jar("org.junit.platform:junit-platform-console-standalone:6.1.3");
        List<String> gradle = List.of(
                Installed.program("gradle").toString(),
                "--daemon",
                "--offline",
                "--gradle-user-home=" + folder.resolve("home"),
                "-Pjars=" + junit + File.pathSeparator + Libraries.jar("h2"));
        try {
            Outcome first = gradle("--baseline", gradle, "-Ploads=1").successfully();

            assertThat(first.stdout()).contains("Wrote b.txt: 3 tests");
            assertThat(first.stderr()).contains("stopped 1 JVM");
            assertThat(daemons()).isEmpty();

            // A daemon that was there before stays, and the tests that it has just run are run again.
            Programs.run(project, with(gradle, "-Ploads=50", "test"));
            List<ProcessHandle> own = daemons();
            Outcome second = gradle("--check", gradle, "-Ploads=50");

            assertThat(second.exitCode()).isEqualTo(1);
            assertThat(second.stdout()).contains("shop.OrdersIT#lists sent 1 statement, and now sends 50");
            assertThat(daemons()).isEqualTo(own).hasSize(1);
        } finally {
            daemons().forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Each leaves a log that is named by its process id. */
    private List<ProcessHandle> daemons() throws IOException {
        try (var files = Files.walk(folder.resolve("home/daemon"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("daemon-\\d+\\.out\\.log"))
                    .flatMap(name -> ProcessHandle.of(Long.parseLong(name.replaceAll("\\D", ""))).stream())
                    .filter(process -> process.info().command().isPresent())
                    .toList();
        }
    }

    private Outcome maven(String mode, String loads) {
        List<String> run = List.of("run", mode, "b.txt", "--settings", "entry_points=shop.Orders#load", "--");
        return Projects.run(
                project, with(run, "mvn", "-B", "-q", loads, "verify").toArray());
    }

    private Outcome gradle(String mode, List<String> gradle, String loads) {
        List<String> words = new ArrayList<>(List.of("run", mode, "b.txt", "--"));
        words.addAll(with(gradle, loads, "test"));
        return Fork.cli(words.toArray()).in(project).run();
    }

    private static List<String> with(List<String> words, String... more) {
        List<String> all = new ArrayList<>(words);
        all.addAll(List.of(more));
        return all;
    }
}
