package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Agents;
import io.jdbcstat.cli.source.JmxSource;
import io.jdbcstat.common.settings.Argument;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.common.text.PlainText;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "set",
        description = "Change settings of a running agent.",
        footer = {"  jdbcstat set 4242 sample_rate=0", "  jdbcstat set 4242 slow_ms=50 track_planning=on"})
final class SetCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "PID", description = Main.AGENT)
    private String target = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "NAME=VALUE",
            description =
                    "sample_rate, track, track_utility, track_planning, slow_ms, ignore, label, skip_frames or entry_points.")
    private List<String> settings = List.of();

    @Override
    public Integer call() {
        List<Argument> changes =
                settings.stream().flatMap(text -> Argument.split(text).stream()).toList();
        if (changes.isEmpty() || settings.stream().anyMatch(text -> !text.contains("="))) {
            throw new CommandException("a setting has no value; write NAME=VALUE, as in sample_rate=0.5");
        }
        // All before any, so that a mistake changes nothing.
        changes.forEach(
                change -> CommandException.checking(() -> Settings.of("").with(change.name(), change.value())));
        try (JmxSource agent = Agents.connect(target)) {
            for (Argument change : changes) {
                agent.set(change.name(), change.value());
                out().println(PlainText.line(Option.named(change.name()) + "=" + change.value()));
            }
        }
        return SUCCESS;
    }
}
