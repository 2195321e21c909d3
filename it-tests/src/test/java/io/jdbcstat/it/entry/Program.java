package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** Programs of {@code src/entry-points}, compiled against the libraries that a test names. */
final class Program {
    /** Whether the agent is there from the start, or comes once the program has said that it is ready. */
    enum Start {
        WITH_AGENT,
        THEN_ATTACH;

        Running of(Fork fork, String... settings) {
            if (this == WITH_AGENT) {
                Running running = fork.agent(settings).start();
                running.awaitLine("ready");
                return running;
            }
            Running running = fork.start();
            running.awaitLine("ready");
            List<String> command = new ArrayList<>(List.of("attach", Long.toString(running.pid())));
            command.addAll(List.of(settings));
            command.add("dump_on_exit=exit.json");
            Fork.cli(command.toArray()).in(running.directory()).run().successfully();
            return running;
        }
    }

    private static final Path SOURCES = Project.root().resolve("it-tests/src/entry-points");

    private final List<Path> classPath = new ArrayList<>();
    private UnaryOperator<String> edit = UnaryOperator.identity();
    private boolean processes;
    private Jdk jdk = Jdk.current();

    Program(String... coordinates) {
        classPath.addAll(MavenArtifacts.withDependencies(coordinates));
        classPath.addAll(Libraries.withDependencies("h2"));
        classPath.add(Project.target().resolve("test-classes"));
    }

    Program onJavax() {
        return edited(source -> source.replace("jakarta.", "javax."));
    }

    Program on(Jdk other) {
        jdk = other;
        return this;
    }

    Program edited(UnaryOperator<String> change) {
        edit = change;
        return this;
    }

    Program withAnnotationProcessors() {
        processes = true;
        return this;
    }

    /** @param sources names of classes, the first of which has {@code main} */
    Fork fork(List<String> sources, Object... arguments) throws IOException {
        Path folder = Files.createTempDirectory(Project.target(), "entry-points-");
        List<String> javac =
                new ArrayList<>(processes ? List.of("-processorpath", libraries()) : List.of("-proc:none"));
        javac.addAll(List.of("-cp", libraries(), "-d", folder.toString()));
        for (String name : sources) {
            String file = name.substring(name.lastIndexOf('.') + 1) + ".java";
            javac.add(Files.writeString(folder.resolve(file), edit.apply(Files.readString(SOURCES.resolve(file))))
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .as("javac's exit status")
                .isZero();
        return run(folder, sources.get(0), arguments);
    }

    Fork forkKotlin(String name, Object... arguments) throws IOException {
        Path folder = Files.createTempDirectory(Project.target(), "entry-points-");
        Fork.java(
                        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                        "-no-stdlib",
                        "-no-reflect",
                        "-cp",
                        libraries(),
                        "-d",
                        folder,
                        SOURCES.resolve(name + ".kt"))
                .classPath(MavenArtifacts.withDependencies("org.jetbrains.kotlin:kotlin-compiler-embeddable:2.4.21"))
                .flags("-XX:TieredStopAtLevel=1")
                .run()
                .successfully();
        return run(folder, name, arguments);
    }

    private String libraries() {
        return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private Fork run(Path classes, String main, Object... arguments) {
        List<Object> command = new ArrayList<>(List.of(main));
        command.addAll(List.of(arguments));
        return Fork.java(command.toArray())
                .on(jdk)
                .classPath(classes)
                .classPath(classPath)
                .flags("-XX:TieredStopAtLevel=1");
    }
}
