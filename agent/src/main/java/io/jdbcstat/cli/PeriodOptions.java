package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which stretch of time a command shows. */
final class PeriodOptions {
    @Option(names = "--last", paramLabel = "TIME", description = "Only the last so long, such as 5m, 6h or 7d.")
    private @Nullable Duration last;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = TimeArgument.Parser.class,
            description = "Only from then: 03:00, '2026-03-01 03:00' or 6h (ago). UTC, unless it has an offset.")
    private @Nullable TimeArgument from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = TimeArgument.Parser.class,
            description = "Only until then.")
    private @Nullable TimeArgument to;

    /** Whether any period was asked for. */
    boolean given() {
        return last != null || from != null || to != null;
    }

    /** {@code --last}, if it stands alone and a snapshot's own minutes can answer it. */
    @Nullable
    Duration recent() {
        return last != null && from == null && to == null && last.compareTo(Window.RECENT) <= 0 ? last : null;
    }

    /** A period with no start begins at {@link Span#ALWAYS}'s, which stands for all that is kept. */
    Span span(Instant now) {
        if (last != null && (from != null || to != null)) {
            throw new CommandException("give --last, or else --from and --to");
        }
        Instant start = last != null ? now.minus(last) : from != null ? from.at(now) : Span.ALWAYS.from();
        Instant end = to == null ? now : to.after(start, now);
        if (!start.isBefore(now)) {
            throw new CommandException(
                    "--from is " + start + ", which has not come yet; times are UTC unless they have an offset");
        }
        if (!start.isBefore(end)) {
            throw new CommandException("--from is " + start + ", which is not before --to, " + end);
        }
        return new Span(start, end).within(new Span(Span.ALWAYS.from(), now));
    }

    Span span(Source source) {
        return span(last != null ? source.present() : Instant.now());
    }

    /** The snapshot of the period, which must have been {@link #given}. */
    Snapshot snapshotOf(Source source) {
        return source.period(span(source));
    }

    /** The period; the whole run if none was given. {@code sites} chooses the call sites. */
    Period read(String name, UnaryOperator<Snapshot> sites) {
        try (Source source = Source.open(name)) {
            return read(name, source, sites);
        }
    }

    Period read(String name, Source source, UnaryOperator<Snapshot> sites) {
        if (!given()) {
            return Period.whole(sites.apply(source.snapshot()));
        } else if (last == null || !source.hasMinutes()) {
            return Period.whole(snapshotOf(source));
        }
        Snapshot snapshot = sites.apply(source.snapshot());
        if (snapshot.windows().isEmpty() && !snapshot.statements().isEmpty()) {
            throw new CommandException(name + " holds no recent minutes; leave out --last");
        }
        return LastPeriod.of(source, snapshot, span(snapshot.info().takenAt()), last);
    }

    /** Whether the period that {@link #read} gave has findings to go by. */
    boolean keepsFindings(Source source, Period read) {
        return !read.snapshot().isOfPeriod() || (last != null && source.live());
    }
}
