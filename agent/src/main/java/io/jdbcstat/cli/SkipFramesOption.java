package io.jdbcstat.cli;

import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Snapshot;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that moves call sites past a layer of the application, as the setting {@code skip_frames} does. */
final class SkipFramesOption {
    @Option(
            names = "--skip-frames",
            paramLabel = "PREFIX,...",
            description = "Classes that are never a call site, such as your data-access layer.")
    private List<String> prefixes = List.of();

    Snapshot apply(Snapshot snapshot) {
        if (prefixes.isEmpty()) {
            return snapshot;
        }
        Settings settings =
                CommandException.checking(() -> Settings.of("").with("skip_frames", String.join(",", prefixes)));
        return CallSiteChooser.choose(snapshot, settings.skipFrames());
    }
}
