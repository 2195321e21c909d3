package io.jdbcstat.cli.top;

import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.cli.source.SourceException;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources that {@code top} watches. Each is read on a thread of its own; one reading runs at a time. */
public final class Sources implements AutoCloseable {
    /**
     * What the sources gave at one moment.
     *
     * @param jvms a snapshot for each source; for one that failed, its last, without the activity that is now stale
     * @param failures why sources could not be read
     */
    public record Reading(List<Snapshot> jvms, List<String> failures, ServerView server) {
        public boolean allFailed() {
            return failures.size() == jvms.size();
        }
    }

    private record Outcome(Snapshot snapshot, @Nullable String failure) {}

    private final List<Source> sources = new ArrayList<>();
    private final UnaryOperator<Snapshot> preparation;
    private final @Nullable Server server;
    private volatile List<Snapshot> latest = List.of();

    /** Every snapshot passes through {@code preparation} before it is shown. */
    public Sources(UnaryOperator<Snapshot> preparation, @Nullable Server server) {
        this.server = server;
        this.preparation = preparation;
    }

    /** Takes over a source and reads it, or throws {@link SourceException}. */
    public Snapshot add(Source source) {
        sources.add(source);
        Snapshot first = preparation.apply(source.snapshot());
        latest = Stream.concat(latest.stream(), Stream.of(first)).toList();
        return first;
    }

    /** The snapshots that {@link #add} took. */
    public Reading first() {
        return reading(List.of());
    }

    public boolean live() {
        return sources.stream().anyMatch(Source::live);
    }

    public CompletableFuture<Reading> read(boolean stacks) {
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, sources.size())
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> read(sources.get(i), latest.get(i), stacks), Sources::start))
                .toList();
        return CompletableFuture.allOf(outcomes.toArray(CompletableFuture<?>[]::new))
                .thenApplyAsync(
                        done -> {
                            latest = outcomes.stream()
                                    .map(outcome -> outcome.join().snapshot)
                                    .toList();
                            return reading(outcomes.stream()
                                    .flatMap(outcome -> Stream.ofNullable(outcome.join().failure))
                                    .toList());
                        },
                        Sources::start);
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
    }

    private Reading reading(List<String> failures) {
        return new Reading(
                latest,
                failures,
                server == null ? ServerView.NONE : server.read(latest, Server.Part.ACTIVITY, Server.Part.STATEMENTS));
    }

    private Outcome read(Source source, Snapshot last, boolean stacks) {
        if (!source.live()) {
            return new Outcome(last, null);
        }
        try {
            return new Outcome(preparation.apply(stacks ? source.snapshotWithStacks() : source.snapshot()), null);
        } catch (SourceException e) {
            return new Outcome(last.withActivity(List.of()), String.valueOf(e.getMessage()));
        }
    }

    private static void start(Runnable work) {
        Thread reader = new Thread(work, "jdbcstat-top-reader");
        reader.setDaemon(true);
        reader.start();
    }
}
