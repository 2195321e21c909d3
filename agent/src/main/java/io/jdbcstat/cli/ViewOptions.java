package io.jdbcstat.cli;

import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Snapshot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code dump}, {@code endpoints} and {@code top} show: which period, which rows and which call sites. */
final class ViewOptions {
    @Mixin
    PeriodOptions period = new PeriodOptions();

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Only this endpoint; a part of its name will do.")
    private @Nullable String endpoint;

    @Mixin
    private RowOptions rows = new RowOptions();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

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
