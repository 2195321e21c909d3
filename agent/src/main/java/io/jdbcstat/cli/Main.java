package io.jdbcstat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.cli.gate.GateException;
import io.jdbcstat.cli.source.SourceException;
import io.jdbcstat.common.log.Reason;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.analysis.IncomparableException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. It owns the exit status, and turns every failure into one line. */
@Command(
        name = "jdbcstat",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        synopsisSubcommandLabel = "COMMAND",
        description = {
            "pg_stat_statements for any JDBC database.",
            "Start an application with -javaagent:jdbcstat.jar, and read it with java -jar jdbcstat.jar COMMAND."
        },
        subcommands = {
            RunCommand.class,
            PsCommand.class,
            AttachCommand.class,
            TopCommand.class,
            ActivityCommand.class,
            IncidentsCommand.class,
            DumpCommand.class,
            EndpointsCommand.class,
            SetCommand.class,
            ResetCommand.class,
            ReportCommand.class,
            DiffCommand.class,
            MergeCommand.class,
            BaselineCommand.class,
            CheckCommand.class,
            ExplainCommand.class,
            AdviseCommand.class,
            NormalizeCommand.class,
            HelpCommand.class
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  java -jar jdbcstat.jar run -o report.html -- java -jar app.jar",
            "  java -jar jdbcstat.jar ps",
            "  java -jar jdbcstat.jar top 4242",
            "  java -jar jdbcstat.jar dump http://localhost:9477 --last 5m",
            "  java -jar jdbcstat.jar diff old.json new.json --fail-on mean=20%%"
        })
public final class Main {
    static final String SOURCE =
            "A process id, a service:jmx: URL, the agent's http:// address, a history folder, or a snapshot file (- for stdin).";
    static final String AGENT = "A process id, or a service:jmx: URL.";

    private static final int USAGE_OR_INPUT_ERROR = 2;
    private static final int MAX_MESSAGE_COLUMNS = 1000;

    private Main() {}

    public static void main(String[] arguments) {
        // JLine and the JMX client log what they recover from. This leaves the JDK's two loggers with nowhere to print.
        System.setProperty("java.util.logging.config.class", Object.class.getName());
        System.setProperty("jdk.system.logger.level", "OFF");
        System.exit(run(arguments, new FileOutputStream(FileDescriptor.out), System.err));
    }

    static int run(String[] arguments, OutputStream stdout, OutputStream stderr) {
        Output output = new Output(stdout);
        // UTF-8 whatever the locale: containers have none, and JSON has no other.
        PrintWriter out = new PrintWriter(output, false, UTF_8);
        PrintWriter err = new PrintWriter(stderr, true, UTF_8);
        int status;
        try {
            status = commandLine(out, err).execute(arguments);
        } catch (OutOfMemoryError e) {
            status = fail(err, "out of memory; give the command more, as in java -Xmx1g -jar jdbcstat.jar");
        }
        out.flush();
        IOException failure = output.failure();
        return failure == null
                ? status
                : fail(err, "cannot write the output: " + Reason.of(failure) + "; send it elsewhere");
    }

    static void warn(PrintWriter err, String message) {
        err.println("jdbcstat: " + PlainText.line(message, MAX_MESSAGE_COLUMNS));
    }

    private static CommandLine commandLine(PrintWriter out, PrintWriter err) {
        CommandLine commandLine = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Durations::parse)
                .setParameterExceptionHandler(
                        (e, arguments) -> fail(err, ServerOption.withoutUrls(usageError(e), arguments)))
                .setExecutionExceptionHandler((e, command, parsed) -> fail(
                        err,
                        ServerOption.withoutUrls(
                                executionError(e), parsed.originalArgs().toArray(String[]::new))));
        // SQL may begin with a "--" comment.
        Objects.requireNonNull(commandLine.getSubcommands().get("normalize"))
                .setUnmatchedOptionsArePositionalParams(true);
        // What follows the command's name is the command's own.
        Objects.requireNonNull(commandLine.getSubcommands().get("run")).setStopAtPositional(true);
        return commandLine;
    }

    private static String usageError(ParameterException e) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() != null) {
            return e.getMessage() + "; see " + command.getCommandName() + " --help";
        }
        String cause = e instanceof UnmatchedArgumentException unmatched
                ? "unknown command " + unmatched.getUnmatched().get(0)
                : "no command";
        return cause + "; give one of "
                + String.join(", ", command.getSubcommands().keySet());
    }

    private static String executionError(Exception e) {
        boolean foreseen = e instanceof CommandException
                || e instanceof SourceException
                || e instanceof IncomparableException
                || e instanceof GateException;
        return foreseen
                ? String.valueOf(e.getMessage())
                : "internal error: " + e + " at " + e.getStackTrace()[0] + "; please report it";
    }

    private static int fail(PrintWriter err, String message) {
        warn(err, message);
        return USAGE_OR_INPUT_ERROR;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"jdbcstat " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
