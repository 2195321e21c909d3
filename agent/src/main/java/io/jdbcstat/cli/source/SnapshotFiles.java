package io.jdbcstat.cli.source;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.publish.file.SnapshotNames;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.FleetSum;
import io.jdbcstat.stats.analysis.IncomparableException;
import io.jdbcstat.stats.analysis.Merger;
import io.jdbcstat.stats.analysis.PeriodSum;
import io.jdbcstat.stats.analysis.Steps;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.migration.Migration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files of a {@code snapshot_dir}. A later one repeats the totals of an earlier, and most of its minutes. */
final class SnapshotFiles {
    private static final int MAX_ROWS = 20_000;

    private final List<Path> newestFirst;
    private final List<String> unreadable = new ArrayList<>();

    SnapshotFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            newestFirst = files.filter(
                            file -> SnapshotNames.isOne(file.getFileName().toString()))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }

    boolean isEmpty() {
        return newestFirst.isEmpty();
    }

    /** The sum of each run's latest snapshot. */
    Snapshot latest() {
        Set<Run> included = new HashSet<>();
        Merger merger = new Merger(MAX_ROWS);
        List<Snapshot> first = new ArrayList<>(1);
        forEach(snapshot -> {
            if (!included.contains(Run.of(snapshot.info()))) {
                merger.add(snapshot);
                included.add(Run.of(snapshot.info()));
                included.addAll(snapshot.info().restoredRuns());
                if (first.isEmpty()) {
                    first.add(snapshot);
                }
            }
        });
        if (first.isEmpty()) {
            throw new SourceException("no snapshot in the folder can be read; " + String.join("; ", unreadable));
        }
        Snapshot merged = merger.result();
        Snapshot sum = merged.sources().size() == 1 ? first.get(0) : merged;
        Span all = sum.info().span();
        return unreadable.isEmpty()
                ? sum
                : sum.withCoverage(new Coverage(all, false, List.of(all), List.of(), unreadable));
    }

    /** Each minute of a run comes from the latest file that has it. */
    Snapshot period(Span asked) {
        Map<Run, Instant> takenFrom = new HashMap<>();
        Map<Run, PeriodSum> runs = new LinkedHashMap<>();
        forEach(snapshot -> {
            Run run = Run.of(snapshot.info());
            Instant end = takenFrom.getOrDefault(run, Instant.MAX);
            List<Window> rest = snapshot.windows().stream()
                    .filter(window -> window.start().isBefore(end))
                    .toList();
            if (rest.stream().anyMatch(window -> window.span().overlaps(asked))) {
                runs.computeIfAbsent(run, unseen -> new PeriodSum(asked, Steps.MINUTE, MAX_ROWS))
                        .add(Cut.of(snapshot.withWindows(rest), asked));
            }
            if (!rest.isEmpty()) {
                takenFrom.put(run, rest.get(0).start());
                snapshot.info()
                        .restoredRuns()
                        .forEach(restored -> takenFrom.put(restored, rest.get(0).start()));
            }
        });
        FleetSum fleet = new FleetSum(asked, Steps.MINUTE, MAX_ROWS);
        runs.values().forEach(run -> fleet.add(run.result()));
        return fleet.result(unreadable);
    }

    private void forEach(Consumer<Snapshot> reader) {
        for (Path file : newestFirst) {
            try {
                reader.accept(Migration.of(SnapshotJson.read(file)));
            } catch (NoSuchFileException replaced) {
                // Its JVM has written a later one, and removed this.
            } catch (IOException e) {
                unreadable.add(file.getFileName() + ": " + Reason.of(e));
            } catch (IncomparableException e) {
                unreadable.add(file.getFileName() + ": " + e.getMessage());
            }
        }
    }
}
