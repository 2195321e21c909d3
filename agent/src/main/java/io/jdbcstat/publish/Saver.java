package io.jdbcstat.publish;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code save}: restores at start, and writes at each interval and at exit. */
final class Saver extends Exporter {
    private final Path path;
    private final StartupGate gate;
    private @Nullable SavedFile file;

    Saver(Path path, StartupGate gate, Log log) {
        super(Option.SAVE, path, gate.settings().saveInterval(), log);
        this.path = path;
        this.gate = gate;
    }

    @Override
    void begin() throws IOException {
        try {
            file().restore();
        } finally {
            gate.restoreSettled();
        }
    }

    @Override
    boolean tick() throws IOException {
        file().save();
        return true;
    }

    @Override
    void finish() throws IOException {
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
