package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the gate sees of each engine's tests. Their fixtures all have a loop, which must count for nothing. */
class EnginesIT {
    private static final Path SOURCES = Project.root().resolve("it-tests/src/entry-points");
    private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher:1.13.4";

    @TempDir
    Path folder;

    @Test
    void onlyTheApplicationsLoopsAreFindings() throws IOException {
        Program program = new Program(
                "org.junit.platform:junit-platform-console-standalone:6.1.3",
                "org.springframework:spring-test:7.1.0",
                "org.springframework:spring-webmvc:7.1.0",
                "org.springframework:spring-jdbc:7.1.0",
                "jakarta.servlet:jakarta.servlet-api:6.1.0");

        assertThat(seen(program.fork(List.of("Launch", "Parcels", "ParcelPages", "HarmlessTest"), "HarmlessTest")))
                .containsExactly(
                        "HarmlessTest#faultyRequest 12 n_plus_one",
                        "HarmlessTest#faultyThreadOfItsOwn 12 n_plus_one",
                        "HarmlessTest#faultyThreads 12 n_plus_one",
                        "HarmlessTest#faultyWrites 25 unbatched_writes",
                        "HarmlessTest#faultyWritesBeforeAFill 50 unbatched_writes",
                        "HarmlessTest#fillsByItself 25",
                        "HarmlessTest#fillsThroughALibrary 25",
                        "HarmlessTest#fillsThroughTheApplication 25 12",
                        "HarmlessTest#sendsManyRequests 12");
    }

    @Test
    void junit3AndJqwikAndCucumber() throws IOException {
        Program program = new Program(
                LAUNCHER,
                "org.junit.vintage:junit-vintage-engine:5.13.4",
                "org.junit.platform:junit-platform-suite:1.13.4",
                "net.jqwik:jqwik:1.9.3",
                "io.cucumber:cucumber-java:7.32.0",
                "io.cucumber:cucumber-junit-platform-engine:7.32.0");
        Files.copy(SOURCES.resolve("parcels.feature"), folder.resolve("parcels.feature"));
        List<String> sources = List.of("Launch", "Parcels", "OldTest", "ParcelProperties", "ParcelSteps");

        assertThat(seen(program.fork(sources, "OldTest", "ParcelProperties", "ParcelSteps")
                        .classPath(folder)))
                .containsExactly(
                        "OldTest#testLoops 12 n_plus_one",
                        "ParcelProperties#loops 12 n_plus_one",
                        "ParcelProperties#tries 30",
                        "parcels.feature#Parcels / Loops 12 n_plus_one",
                        "parcels.feature#Parcels / Steps 12");
    }

    @Test
    @Tag("wide")
    void spock() throws IOException {
        String spock = "org.spockframework:spock-core:2.4-groovy-4.0";
        Fork tests = new Program(LAUNCHER, spock).fork(List.of("Launch", "Parcels"), "ParcelSpec");
        compile("org.codehaus.groovy.tools.FileSystemCompiler", spock, tests, "ParcelSpec.groovy");

        assertThat(seen(tests.classPath(folder)))
                .containsExactly("ParcelSpec#looks up #id 24", "ParcelSpec#loops in the application 12 n_plus_one");
    }

    @Test
    @Tag("wide")
    void kotest() throws IOException {
        Fork tests = new Program(LAUNCHER, "io.kotest:kotest-runner-junit5-jvm:6.2.4")
                .fork(List.of("Launch", "Parcels"), "KotlinSpec");
        compile(
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.4.21",
                tests,
                "KotlinSpec.kt",
                "-no-stdlib",
                "-no-reflect",
                "-jvm-target=17");

        assertThat(seen(tests.classPath(folder)))
                .containsExactly(
                        "KotlinSpec#parcels 1",
                        "KotlinSpec#parcels / loops 12 n_plus_one",
                        "KotlinSpec#parcels / repeats 12");
    }

    private void compile(String compiler, String coordinates, Fork against, String source, String... options) {
        String classPath = against.command().get(against.command().indexOf("-cp") + 1);
        List<Object> words = new ArrayList<>(List.of(compiler, "-cp", classPath, "-d", folder));
        words.addAll(List.of(options));
        words.add(SOURCES.resolve(source));
        Fork.java(words.toArray())
                .classPath(MavenArtifacts.withDependencies(coordinates))
                .flags("-XX:TieredStopAtLevel=1")
                .run()
                .successfully();
    }

    /** Each test of the run's baseline, with its counts and its findings. */
    private List<String> seen(Fork tests) throws IOException {
        Outcome outcome = tests.agent().run().successfully();
        assertThat(outcome.snapshot().info().count("agent_errors")).isZero();
        Path baseline = folder.resolve("baseline.txt");
        Cli.CURRENT.output("baseline", outcome.directory().resolve("exit.json"), "-o", baseline);
        return Files.readString(baseline)
                .replaceAll("\\n +(\\d+)  h2:.*|\\n +finding (.*)", " $1$2")
                .lines()
                .filter(line -> line.startsWith("test "))
                .map(line -> line.substring("test ".length()).replace("\\u0023", "#"))
                .toList();
    }
}
