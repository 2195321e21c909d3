package io.jdbcstat.publish.file;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.publish.background.StartupGate;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code save}: restores at start, and writes at each interval and at exit. */
public final class Saver extends Exporter {
    private final Path path;
    private final StartupGate gate;
    private @Nullable SavedFile file;

    public Saver(Path path, StartupGate gate, Log log) {
        super(Option.SAVE, path, gate.settings().saveInterval(), log);
        this.path = path;
        this.gate = gate;
    }

    @Override
    protected void begin() throws IOException {
        try {
            file().restore();
        } finally {
            gate.restoreSettled();
        }
    }

    @Override
    protected boolean tick() throws IOException {
        file().save();
        return true;
    }

    @Override
    protected void finish() throws IOException {
        file().saveLast();
    }

    /** Opened when first possible: its folder may appear later. */
    private SavedFile file() throws IOException {
        if (file == null) {
            file = new SavedFile(path, gate, this::warn);
        }
        return file;
    }
}
