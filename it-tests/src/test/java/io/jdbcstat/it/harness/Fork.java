package io.jdbcstat.it.harness;

import io.jdbcstat.testbed.OldJava;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the command for another JVM, and runs it in a new folder under {@code target/forks}.
 *
 * <pre>{@code
 * Outcome outcome = Fork.of(Shop.class, url).libraries("h2", "HikariCP").agent("sample_rate=1").run().quietly();
 * assertThat(outcome.snapshot().row("from orders").calls()).isEqualTo(10);
 * }</pre>
 */
public final class Fork {
    static final String EXIT_SNAPSHOT = "exit";

    /** The JVM announces these on stderr, and the agent would obey its own. */
    private static final String INHERITED_OPTIONS = "JDBCSTAT_.*|JAVA_TOOL_OPTIONS|_JAVA_OPTIONS|JDK_JAVA_OPTIONS";

    /** Stands for the jar until the command is made, since the JDK may be chosen later. */
    private static final String JAR = "<jdbcstat.jar>";

    private final String name;
    private final List<String> arguments;
    private final List<String> flags = new ArrayList<>();
    private final List<Path> classPath = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private List<String> wrapper = List.of();
    private Jdk jdk = Jdk.current();
    private Path jar;
    private Duration timeout = Duration.ofMinutes(3);
    private Path directory;

    private Fork(String name, List<String> first, Object... rest) {
        this.name = name;
        this.arguments = Stream.concat(first.stream(), Stream.of(rest).map(String::valueOf))
                .toList();
    }

    /** A fixture's {@code main}. Its class path is this module's classes and what is added here: never the agent's. */
    public static Fork of(Class<?> main, Object... arguments) {
        return new Fork(main.getSimpleName(), List.of(main.getName()), arguments)
                .classPath(
                        Project.target().resolve("test-classes"),
                        Project.target().resolve("classes"));
    }

    /** {@code java -jar jdbcstat.jar ARGUMENTS}. */
    public static Fork cli(Object... arguments) {
        return new Fork("cli", List.of("-jar", JAR), arguments);
    }

    /** {@code java ARGUMENTS}, with nothing on the class path yet. */
    public static Fork java(Object... arguments) {
        return new Fork("java", List.of(), arguments);
    }

    /** Adds the built jar with these settings, and a {@code dump_on_exit} that {@link Outcome#snapshot()} reads. */
    public Fork agent(String... settings) {
        return agentExactly(Stream.concat(Stream.of(settings), Stream.of("dump_on_exit=" + EXIT_SNAPSHOT + ".json"))
                .collect(Collectors.joining(",")));
    }

    /** Adds the built jar with these arguments and no others; they may be empty. */
    public Fork agentExactly(String agentArguments) {
        return flags("-javaagent:" + JAR + (agentArguments.isEmpty() ? "" : "=" + agentArguments));
    }

    /** JVM options. They and the agent keep the order of the calls. */
    public Fork flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    /** Dependencies of this module by artifact id, with what they need. */
    public Fork libraries(String... artifactIds) {
        return classPath(Libraries.withDependencies(artifactIds));
    }

    public Fork classPath(Path... entries) {
        return classPath(List.of(entries));
    }

    public Fork classPath(Collection<Path> entries) {
        classPath.addAll(entries);
        return this;
    }

    public Fork env(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** An old Java gets {@code jdbcstat-java8.jar}, and a class path that it can load. */
    public Fork on(Jdk other) {
        jdk = other;
        return this;
    }

    /** The agent or command line to run, in place of the built jar that suits the JDK. */
    public Fork jar(Path other) {
        jar = other;
        return this;
    }

    /** A program that takes the java command as its last arguments, and becomes it. */
    public Fork through(String... command) {
        wrapper = List.of(command);
        return this;
    }

    /** A working directory of the test's own, which several forks may share. */
    public Fork in(Path workingDirectory) {
        directory = workingDirectory;
        return this;
    }

    /** The limit on each wait for the process. */
    public Fork timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    public List<String> command() {
        List<String> command = new ArrayList<>(wrapper);
        command.add(jdk.tool("java").toString());
        command.addAll(flags);
        if (!classPath.isEmpty()) {
            List<Path> entries = jdk.isOld() ? OldJava.fitted(classPath) : classPath;
            command.add("-cp");
            command.add(
                    entries.stream().distinct().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        }
        command.addAll(arguments);
        Path ours = jar != null ? jar : jdk.isOld() ? Project.java8Jar() : Project.agentJar();
        command.replaceAll(word -> word.replace(JAR, ours.toString()));
        return command;
    }

    /** Runs to the end, with empty standard input. */
    public Outcome run() {
        try (Running running = start()) {
            return running.finish();
        }
    }

    public Running start() {
        try {
            Path folder = Files.createTempDirectory(
                    Files.createDirectories(Project.target().resolve("forks")), name + "-");
            Path work = directory != null ? directory : Files.createDirectory(folder.resolve("work"));
            Files.write(folder.resolve("command"), command());
            ProcessBuilder builder = new ProcessBuilder(command()).directory(work.toFile());
            builder.environment().keySet().removeIf(variable -> variable.matches(INHERITED_OPTIONS));
            builder.environment().putAll(environment);
            return new Running(builder, folder, timeout);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
