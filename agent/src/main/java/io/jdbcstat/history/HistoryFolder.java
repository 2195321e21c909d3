package io.jdbcstat.history;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.IncidentList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A {@code history} folder, to read. Many JVMs may be writing to it meanwhile. */
public final class HistoryFolder implements Volume.Shelf {
    private static final int MAX_ROWS = 20_000;
    private static final Duration TO_WRITE_A_MINUTE = Duration.ofSeconds(10);

    private final Path folder;
    private final List<Volume> volumes = new ArrayList<>();
    private final List<String> foreign = new ArrayList<>();

    /** Lists it. */
    public HistoryFolder(Path folder) throws IOException {
        this.folder = folder;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                Volume volume = Volume.named(name);
                if (volume != null) {
                    volumes.add(volume);
                } else if (name.endsWith(Volume.ENDING)) {
                    foreign.add(name);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
    }

    public boolean isEmpty() {
        return volumes.isEmpty();
    }

    /** Of all JVMs. */
    public Snapshot period(Span asked) {
        PeriodReader reader = new PeriodReader(this, asked, kept(volumes, asked), MAX_ROWS);
        foreign.stream().sorted().forEach(name -> reader.leftOut(name + ": it is not named as a history file is"));
        PeriodReader.byRun(volumes).values().forEach(run -> reader.add(run, false));
        Snapshot period = reader.result();
        // A JVM that still ran would have written the last minute that has closed.
        Instant closed = Instant.now().minus(TO_WRITE_A_MINUTE).truncatedTo(ChronoUnit.MINUTES);
        Instant due = Collections.min(List.of(closed, asked.to())).minus(TO_WRITE_A_MINUTE);
        return period.withIncidents(IncidentList.cutUnlessSeenAfter(due, period.incidents()));
    }

    /** About the time that these volumes have. */
    static Span kept(Collection<Volume> volumes, Span ifNone) {
        return volumes.stream()
                .map(volume -> volume.span().within(new Span(volume.run().start(), Instant.MAX)))
                .reduce(Span::reaching)
                .orElse(ifNone);
    }

    /** About when a run last wrote. A copied file has lost its time, and gives the end of its volume. */
    Instant lastWrite(List<Volume> run) {
        Volume last = Collections.max(run, Comparator.comparing(Volume::start).thenComparing(Volume::level));
        Instant changed =
                Instant.ofEpochMilli(folder.resolve(last.fileName()).toFile().lastModified());
        return last.span().contains(changed) ? changed : last.span().to();
    }

    List<Volume> volumes() {
        return volumes;
    }

    @Override
    public InputStream open(Volume volume) throws IOException {
        Path file = folder.resolve(volume.fileName());
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // To open a pipe would be to wait for ever.
            throw new IOException("it is no regular file");
        }
        return Files.newInputStream(file);
    }
}
