package io.jdbcstat.publish.file;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.stats.Snapshot;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** {@code dump_on_exit}. */
public final class ExitDump extends Exporter {
    private final String target;
    private final Controls controls;

    public ExitDump(String target, Controls controls, Log log) {
        super(Option.DUMP_ON_EXIT, target, RARELY, log);
        this.target = target;
        this.controls = controls;
    }

    /** Tells of a wrong path while there is still time to create the folder. */
    @Override
    protected void begin() throws IOException {
        if (!target.equals(Settings.STDERR)) {
            WholeFile.checkWritable(Path.of(target));
        }
    }

    @Override
    protected void finish() throws IOException {
        try (LentSnapshot loan = controls.lend()) {
            write(loan.snapshot());
        }
    }

    private void write(Snapshot snapshot) throws IOException {
        if (target.equals(Settings.STDERR)) {
            try (Writer out = new BufferedWriter(new Stderr())) {
                TextDump.write(snapshot, out);
            }
        } else {
            SnapshotFile.write(snapshot, Path.of(target));
        }
    }

    private final class Stderr extends Writer {
        @Override
        public void write(char[] text, int offset, int length) {
            log.print(new String(text, offset, length));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
