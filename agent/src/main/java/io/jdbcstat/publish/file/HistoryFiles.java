package io.jdbcstat.publish.file;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.history.FolderCopy;
import io.jdbcstat.publish.background.Exporter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code history}: writes each minute to the folder as soon as it has closed, and the open one at exit. */
public final class HistoryFiles extends Exporter {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration PAST_THE_MINUTE = Duration.ofMillis(5);

    private final Path folder;
    private final Controls controls;
    private final long startedAtMs = System.currentTimeMillis();
    private final long startedAtNanos = System.nanoTime();
    private @Nullable FolderCopy copy;

    public HistoryFiles(Path folder, Controls controls, Log log) {
        super(Option.HISTORY, folder, MINUTE, log);
        this.folder = folder;
        this.controls = controls;
    }

    @Override
    protected Duration pause() {
        return MINUTE.minusMillis(Math.floorMod(System.currentTimeMillis(), MINUTE.toMillis()))
                .plus(PAST_THE_MINUTE);
    }

    @Override
    protected void begin() throws IOException {
        WholeFile.createWritableFolder(folder);
    }

    @Override
    protected boolean tick() throws IOException {
        write(false);
        return true;
    }

    @Override
    protected void finish() throws IOException {
        write(true);
    }

    private void write(boolean withOpenMinute) throws IOException {
        if (copy == null) {
            Settings settings = controls.settings();
            copy = new FolderCopy(folder, settings.historyKeep(), (long) settings.historyMaxMb() << 20);
        }
        WholeFile.createFolder(folder);
        // A clock that jumps ahead, and is then set back, must not have aged the files meanwhile.
        long steadyMs = startedAtMs + (System.nanoTime() - startedAtNanos) / 1_000_000;
        copy.update(
                controls.archive(withOpenMinute), Instant.ofEpochMilli(Math.min(steadyMs, System.currentTimeMillis())));
    }
}
