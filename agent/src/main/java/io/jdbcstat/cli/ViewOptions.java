package io.jdbcstat.cli;

import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Snapshot;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code dump}, {@code endpoints} and {@code top} show: which minutes, which rows and which call sites. */
final class ViewOptions {
    @Option(names = "--last", paramLabel = "TIME", description = "Only the recent minutes, such as 5m; 15 are kept.")
    private @Nullable Duration last;

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Only this endpoint; a part of its name will do.")
    private @Nullable String endpoint;

    @Mixin
    private RowOptions rows = new RowOptions();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

    @Nullable
    Duration last() {
        return last;
    }

    Selection selection() {
        if (endpoint != null && endpoint.isBlank()) {
            throw new CommandException("--endpoint is empty; if it comes from a shell variable, check that it is set");
        }
        return rows.selection().withEndpoint(endpoint);
    }

    int limitOr(int defaultLimit) {
        return rows.limitOr(defaultLimit);
    }

    Snapshot withCallSites(Snapshot snapshot) {
        return frames.apply(snapshot);
    }
}
