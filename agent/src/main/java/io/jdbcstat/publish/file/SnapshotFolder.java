package io.jdbcstat.publish.file;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
        createFolder();
        WholeFile.checkWritable(folder.resolve("jdbcstat.json"));
    }

    @Override
    protected boolean tick() throws IOException {
        Snapshot snapshot = controls.snapshot();
        Info info = snapshot.info();
        String host = info.host().replaceAll("[^A-Za-z0-9.-]", "_");
        String time = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
                .format(info.takenAt().atOffset(ZoneOffset.UTC));
        Path file = folder.resolve("jdbcstat-" + time + "-" + host + "-" + info.pid() + ".json");
        createFolder();
        Drafts.removeAbandoned(folder, names(".+"), names(Pattern.quote(host)));
        WholeFile.write(file, out -> SnapshotJson.write(snapshot, out));
        List<Path> older = ownFiles(host, info.pid());
        // The newest stays even if the clock went back.
        older.remove(file);
        for (int i = controls.settings().snapshotKeep() - 1; i < older.size(); i++) {
            Files.deleteIfExists(older.get(i));
        }
        return true;
    }

    @Override
    protected void finish() throws IOException {
        tick();
    }

    private void createFolder() throws IOException {
        // On JDK 17, createDirectories refuses a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    private static Pattern names(String hostPattern) {
        return Pattern.compile("jdbcstat-[0-9]{8}T[0-9.]{10}Z-" + hostPattern + "-([0-9]{1,18})\\.json");
    }

    /** Newest first: this JVM's, and those of ended JVMs on this host, or restarts would fill the disk. */
    private List<Path> ownFiles(String host, long pid) throws IOException {
        Pattern name = names(Pattern.quote(host));
        List<Path> own = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Matcher match = name.matcher(entry.getFileName().toString());
                if (match.matches()) {
                    long writer = Long.parseLong(match.group(1));
                    if (writer == pid || ProcessHandle.of(writer).isEmpty()) {
                        own.add(entry);
                    }
                }
            }
        }
        own.sort(Comparator.reverseOrder());
        return own;
    }
}
