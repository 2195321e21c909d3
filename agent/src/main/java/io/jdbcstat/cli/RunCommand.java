package io.jdbcstat.cli;

import io.jdbcstat.cli.gate.Counts;
import io.jdbcstat.cli.gate.TestRun;
import io.jdbcstat.cli.gate.Tolerance;
import io.jdbcstat.cli.gate.Verdict;
import io.jdbcstat.cli.run.Child;
import io.jdbcstat.cli.run.RunFolder;
import io.jdbcstat.cli.source.OurJars;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.common.log.Reason;
import io.jdbcstat.common.settings.Argument;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.show.text.Workload;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Merger;
import io.jdbcstat.stats.analysis.Period;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a command with the agent in each of its JVMs, and show or check their SQL.",
        footer = {
            "  jdbcstat run -o report.html -- java -jar app.jar",
            "  jdbcstat run --baseline sql-baseline.txt -- mvn verify",
            "  jdbcstat run --check sql-baseline.txt -- ./gradlew test"
        })
final class RunCommand extends BaseCommand {
    @Option(names = "--check", paramLabel = "BASELINE", description = "Compare the tests' SQL with this baseline.")
    private @Nullable Path checked;

    @Option(names = "--baseline", paramLabel = "FILE", description = "Write the tests' SQL to this baseline.")
    private @Nullable Path baseline;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the sum of all JVMs: a snapshot (.json), or a view of it (.html, .txt, .csv).")
    private @Nullable Path output;

    @Option(
            names = "--settings",
            paramLabel = "SETTINGS",
            description = "NAME=VALUE,... as after -javaagent. A relative path starts from the current folder.")
    private String settings = "";

    @Mixin
    private VerdictOptions verdict = new VerdictOptions();

    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "The command and its arguments, after --.")
    private List<String> command = List.of();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (checked != null && baseline != null) {
            throw new CommandException("--check reads a baseline and --baseline writes one; give only one of them");
        }
        // All that can be refused is, before a build of many minutes.
        Tolerance allowed = verdict.tolerance();
        Counts accepted = checked == null ? null : VerdictOptions.readBaseline(checked, "run --baseline");
        OutputFile baselineFile = baseline == null ? null : new OutputFile(baseline);
        OutputFile outputFile = output == null ? null : new OutputFile(output);
        List<Argument> agentSettings = agentSettings();

        try (RunFolder folder = newFolder()) {
            int status = runCommand(folder, agentSettings);
            RunFolder.Snapshots left = folder.snapshots();
            if (!left.lost().isEmpty()) {
                Main.warn(
                        err(),
                        "warning: no snapshot came from JVM " + String.join(", ", left.lost())
                                + "; it was killed, or said above why it wrote none");
            }
            if (status != SUCCESS && (isGate() || left.files().isEmpty())) {
                Main.warn(err(), "the command ended with status " + status + ", so its SQL is not judged");
            }
            if (left.files().isEmpty()) {
                if (status != SUCCESS) {
                    return status;
                }
                throw new CommandException("no JVM of the command wrote a snapshot; see that it starts Java on this"
                        + " machine and with its environment, and that no [jdbcstat] line above says why");
            }
            if (outputFile != null) {
                outputFile.write(sum(left.files()));
                Main.warn(err(), "wrote " + output);
            } else if (!isGate()) {
                Workload workload = Workload.of(Period.whole(sum(left.files())));
                new TextDump(page(width()), workload, Selection.ALL.withLimit(TextDump.FEW_STATEMENTS)).overview();
            }
            if (status == SUCCESS && baselineFile != null) {
                BaselineCommand.write(testRun(left), baselineFile, out());
            }
            return status == SUCCESS && accepted != null
                    ? verdict.print(Verdict.of(accepted, testRun(left), allowed, acceptCommand()), out())
                    : status;
        }
    }

    private boolean isGate() {
        return checked != null || baseline != null;
    }

    private List<Argument> agentSettings() {
        List<Argument> all = new ArrayList<>(isGate() ? List.of(new Argument("sample_rate", "1")) : List.of());
        all.addAll(Argument.split(AttachCommand.agentArguments(settings, null)));
        for (Argument setting : all) {
            if (RunFolder.isReserved(setting)) {
                throw new CommandException(
                        "run needs the setting " + setting.name() + " for itself; give -o to keep the snapshot");
            }
        }
        return all;
    }

    private static RunFolder newFolder() {
        try {
            return new RunFolder(OurJars.own(), OurJars.forJava8());
        } catch (IOException e) {
            throw new CommandException(
                    "cannot make a temporary folder: " + Reason.of(e) + "; name another with java -Djava.io.tmpdir", e);
        }
    }

    private int runCommand(RunFolder folder, List<Argument> agentSettings) throws IOException, InterruptedException {
        List<String> words = isGate() ? folder.withAllTestsRun(command) : command;
        int status;
        try {
            status = Child.run(words, folder.environment(agentSettings));
        } catch (IOException e) {
            throw new CommandException(e.getMessage() + "; give a program that is on the PATH, or its path", e);
        }
        List<Long> ended = folder.endRemainingJvms();
        if (!ended.isEmpty()) {
            Main.warn(
                    err(),
                    "stopped " + Phrases.plural(ended.size(), "JVM") + " that the command left running with"
                            + " the agent: " + ended);
        }
        return status;
    }

    /** Without the JVMs that had nothing to record, such as the build tool's own. */
    private static Snapshot sum(List<Path> files) {
        Merger merger = new Merger(Integer.MAX_VALUE);
        Snapshot latest = null;
        int added = 0;
        for (Path file : files) {
            Snapshot snapshot = Source.read(file.toString());
            boolean recorded =
                    !snapshot.statements().isEmpty() || !snapshot.endpoints().isEmpty();
            if (recorded) {
                merger.add(snapshot);
                added++;
            }
            latest = recorded || added == 0 ? snapshot : latest;
        }
        return added > 1 || latest == null ? merger.result() : latest;
    }

    private static TestRun testRun(RunFolder.Snapshots left) {
        TestRun run = TestRun.ofOneCommand(left.lost().size());
        for (Path file : left.files()) {
            Snapshot snapshot = Source.read(file.toString());
            run.add("JVM " + snapshot.info().pid(), snapshot);
        }
        return run;
    }

    /** A verdict is published, so it repeats no option and no setting: either may hold a password. */
    private String acceptCommand() {
        boolean plain = command.stream().allMatch(word -> word.matches("[\\w./][\\w./-]*"));
        return "java -jar jdbcstat.jar run --baseline " + VerdictOptions.shellWord(String.valueOf(checked))
                + (settings.isBlank() ? "" : " --settings SETTINGS") + " -- "
                + (plain ? String.join(" ", command) : "COMMAND...");
    }
}
