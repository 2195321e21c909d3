package io.jdbcstat.publish.file;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code snapshot_dir}: a timestamped snapshot at each interval and at exit, of which the last few stay. */
public final class SnapshotFolder extends Exporter {
    private final Path folder;
    private final Controls controls;

    public SnapshotFolder(Path folder, Controls controls, Log log) {
        super(Option.SNAPSHOT_DIR, folder, controls.settings().snapshotInterval(), log);
        this.folder = folder;
        this.controls = controls;
    }

    @Override
    protected void begin() throws IOException {
        WholeFile.createWritableFolder(folder);
    }

    @Override
    protected boolean tick() throws IOException {
        WholeFile.createFolder(folder);
        Info info;
        try (LentSnapshot loan = controls.lend()) {
            info = loan.snapshot().info();
            Drafts.removeAbandoned(folder, SnapshotNames.OF_ANY_HOST, SnapshotNames.ofSameHost(info));
            WholeFile.write(folder.resolve(SnapshotNames.of(info)), out -> SnapshotJson.write(loan.snapshot(), out));
        }
        for (String name :
                SnapshotNames.outdated(names(), info, controls.settings().snapshotKeep())) {
            Files.deleteIfExists(folder.resolve(name));
        }
        return true;
    }

    @Override
    protected void finish() throws IOException {
        tick();
    }

    private List<String> names() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }
}
