package io.jdbcstat.cli.run;

import io.jdbcstat.common.settings.Argument;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.ProcessId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The temporary folder of one run. Each JVM's {@code snapshot_dir} is a folder in it, named by the process id. An agent
 * makes that when it starts, so an empty one tells of a JVM that still runs, or was killed.
 */
public final class RunFolder implements AutoCloseable {
    private static final Set<Option> RESERVED =
            Set.of(Option.SNAPSHOT_DIR, Option.SNAPSHOT_INTERVAL, Option.SNAPSHOT_KEEP);

    /**
     * The JVM reads this variable after its command line, and {@code JAVA_TOOL_OPTIONS} before. JaCoCo must be the
     * earlier agent: it knows a class by a checksum, and would report no coverage for one that we had changed first.
     */
    private static final String JVM_OPTIONS = "_JAVA_OPTIONS";

    private static final Duration EXIT_PATIENCE = Duration.ofMinutes(2);

    /** The system gives a process's start only to about a second. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

    /**
     * What the JVMs left.
     *
     * @param lost the ids of those that wrote no snapshot
     */
    public record Snapshots(List<Path> files, List<String> lost) {}

    private final Instant began = Instant.now();
    private final Path folder;
    private final Path jvms;
    private final List<String> jvmOptions = new ArrayList<>();

    /** The jars are copied, since the command may be a build that deletes them. */
    public RunFolder(Path jar, Optional<Path> jarForJava8) throws IOException {
        folder = Files.createTempDirectory("jdbcstat-run-").toAbsolutePath();
        jvms = Files.createDirectory(folder.resolve("jvms"));
        jvmOptions.add("-javaagent:" + Files.copy(jar, folder.resolve("jdbcstat.jar")));
        if (jarForJava8.isPresent() && !jarForJava8.get().equals(jar)) {
            // The launcher turns to it on an old Java.
            jvmOptions.add("-Dio.jdbcstat.java8-jar=" + Files.copy(jarForJava8.get(), folder.resolve("java8.jar")));
        }
    }

    /** Whether a run needs this setting for itself. */
    public static boolean isReserved(Argument setting) {
        return RESERVED.contains(Objects.requireNonNull(Option.named(setting.name())));
    }

    /**
     * What to add to the command's environment. Settings go as variables, so that they also reach an agent that the
     * build adds itself.
     */
    public Map<String, String> environment(List<Argument> settings) {
        Map<String, String> variables = new HashMap<>();
        String earlier = Objects.toString(System.getenv(JVM_OPTIONS), "");
        String quote = folder.toString().contains("\"") ? "'" : "\"";
        String ours = jvmOptions.stream().map(option -> quote + option + quote).collect(Collectors.joining(" "));
        variables.put(JVM_OPTIONS, (earlier + " " + ours).strip());
        for (Argument setting : settings) {
            variables.put(variable(Objects.requireNonNull(Option.named(setting.name()))), setting.value());
        }
        variables.put(variable(Option.SNAPSHOT_DIR), ProcessId.escape(jvms.toString()) + "/%p");
        variables.put(variable(Option.SNAPSHOT_INTERVAL), "24h");
        variables.put(variable(Option.SNAPSHOT_KEEP), "1");
        return variables;
    }

    private static String variable(Option option) {
        return "JDBCSTAT_" + option.toString().toUpperCase(Locale.ROOT);
    }

    /**
     * Gradle skips tests whose inputs have not changed, and they would then send no SQL. Any other command stays as it
     * is.
     */
    public List<String> withAllTestsRun(List<String> command) throws IOException {
        if (!command.get(0).matches("(.*[/\\\\])?gradlew?(\\.bat)?")) {
            return command;
        }
        Path script = Files.writeString(folder.resolve("run-all-tests.gradle"), """
                allprojects {
                    tasks.withType(Test).configureEach {
                        outputs.upToDateWhen { false }
                        outputs.cacheIf { false }
                    }
                }
                """);
        List<String> longer = new ArrayList<>(command);
        longer.addAll(1, List.of("--init-script", script.toString()));
        return longer;
    }

    /**
     * Asks the JVMs that outlived the command to end, such as a build's daemon, and waits for their snapshots.
     *
     * @return their ids
     */
    public List<Long> endRemainingJvms() throws IOException {
        List<ProcessHandle> remaining = new ArrayList<>();
        for (Path jvm : children(jvms)) {
            Instant announced = Files.getLastModifiedTime(jvm).toInstant();
            ProcessHandle.of(Long.parseLong(jvm.getFileName().toString()))
                    .filter(process -> startedBetween(process, began, announced))
                    .ifPresent(remaining::add);
        }
        remaining.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(remaining.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, EXIT_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        return remaining.stream().map(ProcessHandle::pid).toList();
    }

    /** The id of a JVM that has ended may be another process's by now. One that has no command is a zombie. */
    private static boolean startedBetween(ProcessHandle process, Instant first, Instant last) {
        ProcessHandle.Info info = process.info();
        return info.command().isPresent()
                && info.startInstant()
                        .filter(start ->
                                start.isAfter(first.minus(CLOCK_SLACK)) && start.isBefore(last.plus(CLOCK_SLACK)))
                        .isPresent();
    }

    public Snapshots snapshots() throws IOException {
        List<Path> files = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        for (Path jvm : children(jvms)) {
            List<Path> own = children(jvm).stream()
                    .filter(file -> file.toString().endsWith(".json"))
                    .toList();
            files.addAll(own);
            if (own.isEmpty()) {
                lost.add(jvm.getFileName().toString());
            }
        }
        return new Snapshots(files, lost);
    }

    private static List<Path> children(Path parent) throws IOException {
        try (Stream<Path> children = Files.list(parent)) {
            return children.sorted().toList();
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }
}
