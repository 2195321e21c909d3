package io.jdbcstat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.jdbcstat.cli.source.Agents;
import io.jdbcstat.cli.source.LocalJvm;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Argument;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.ProcessId;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.text.PlainText;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "attach",
        description = "Load the agent into a running JVM.",
        footer = {"  jdbcstat attach 4242", "  jdbcstat attach 4242 slow_ms=200,dump_on_exit=report.html"})
final class AttachCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "PID", description = "A process id, as ps lists it.")
    private String pid = "";

    @Parameters(
            index = "1..*",
            paramLabel = "SETTINGS",
            description = "NAME=VALUE, as after -javaagent. A relative path starts from the current folder.")
    private List<String> settings = List.of();

    @Override
    public Integer call() {
        String arguments = agentArguments(String.join(",", settings), pid);
        try (LocalJvm jvm = Agents.attachToLoad(pid, arguments)) {
            String running = jvm.agentVersion();
            if (running == null) {
                String version = PlainText.line(jvm.startAgent(arguments));
                out().println("jdbcstat " + version + " now runs in " + jvm + "; watch it with: top " + pid);
            } else if (arguments.isEmpty()) {
                out().println("jdbcstat " + PlainText.line(running) + " already runs in " + jvm);
            } else {
                throw new CommandException("jdbcstat already runs in " + jvm
                        + ", so the settings were not applied; change them with: set " + pid + " NAME=VALUE");
            }
        }
        return SUCCESS;
    }

    /**
     * Checked here, since an agent cannot be unloaded and would complain only on the application's stderr.
     *
     * @param pid null if the JVM has not started yet
     */
    static String agentArguments(String settings, @Nullable String pid) {
        CommandException.checking(() -> Settings.of(settings));
        String arguments = Argument.split(settings).stream()
                .map(argument -> withAbsolutePath(argument, pid))
                .collect(joining(","));
        // Only a full load reads the config file, and compares the settings with each other.
        ByteArrayOutputStream warnings = new ByteArrayOutputStream();
        Settings.load(arguments, new Log(new PrintStream(warnings, true, UTF_8)));
        warnings.toString(UTF_8).lines().findFirst().ifPresent(warning -> {
            throw new CommandException(warning.replaceAll("^\\[jdbcstat] |; (using|running without|ignored)[^(]*", " ")
                    .strip());
        });
        return arguments;
    }

    private static String withAbsolutePath(Argument argument, @Nullable String pid) {
        Option option = Option.named(argument.name());
        String value = argument.value();
        if (option == null || !option.namesFile(value)) {
            return argument.name() + "=" + value;
        }
        value = pid == null ? value : ProcessId.expand(value, pid);
        // The shell leaves a tilde alone in the middle of a word.
        Path path =
                value.startsWith("~/") ? Path.of(System.getProperty("user.home"), value.substring(2)) : Path.of(value);
        String absolute = path.toAbsolutePath().toString();
        return argument.name() + "=" + (pid == null ? absolute : ProcessId.escape(absolute));
    }
}
