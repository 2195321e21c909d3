package io.jdbcstat.publish.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What kill -9 leaves in the middle of a write. */
class DraftsTest {
    private static final long NO_PROCESS = Integer.MAX_VALUE;
    private static final long RUNNING =
            ProcessHandle.current().parent().orElseThrow().pid();
    private static final String RANDOM = "0123456789abcdef";

    @TempDir
    Path folder;

    private Path leave(String name) throws IOException {
        return Files.writeString(folder.resolve(name), "{");
    }

    @Test
    void theNextWriteOfAFileRemovesItsAbandonedDrafts() throws IOException {
        Path file = folder.resolve("out.json");
        List<Path> abandoned =
                List.of(Files.createFile(Drafts.of(file)), leave("out.json.tmp-" + NO_PROCESS + "-" + RANDOM));
        List<Path> others = List.of(
                leave("out.json.tmp-" + RUNNING + "-" + RANDOM),
                leave("out.json.tmp-1"),
                leave("other.json.tmp-" + NO_PROCESS + "-" + RANDOM));

        SnapshotFile.write(SampleSnapshots.shop(), file);

        assertThat(abandoned).noneMatch(Files::exists);
        assertThat(others).allMatch(Files::exists);
    }

    @Test
    void aSnapshotFolderKeepsOnlyDraftsThatMayStillBeWritten() throws IOException {
        FakeControls controls = new FakeControls("", SampleSnapshots.shop());
        String draft = "jdbcstat-20260101T000000.000Z-%1$s-%2$d.json.tmp-%2$d-" + RANDOM;
        String host = controls.snapshot().info().host();
        List<Path> abandoned = List.of(
                leave(draft.formatted(host, NO_PROCESS)),
                Files.setLastModifiedTime(leave(draft.formatted("gone", 1)), FileTime.from(Instant.EPOCH)));
        List<Path> others =
                List.of(leave(draft.formatted(host, RUNNING)), leave(draft.formatted("elsewhere", NO_PROCESS)));

        new SnapshotFolder(folder, controls, new CapturedLog().log()).tick();

        assertThat(abandoned).noneMatch(Files::exists);
        assertThat(others).allMatch(Files::exists);
    }

    @Test
    void aSaveRemovesTheDraftsOfOwnerAndSpare() throws IOException {
        List<Path> abandoned = List.of(leave("s.json.tmp"), leave("s.json.spare-2.tmp"));

        new SavedFile(folder.resolve("s.json"), new FakeControls("", SampleSnapshots.shop()), warning -> {}).saveLast();

        assertThat(abandoned).noneMatch(Files::exists);
    }
}
