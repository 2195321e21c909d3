package io.jdbcstat.publish.file;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the drafts of {@link WholeFile}, and removes those that a killed process left. */
final class Drafts {
    private static final Pattern NAME = Pattern.compile("(.+)\\.tmp-([0-9]{1,18})-[0-9a-f]{16}");

    /** No write stands still for this long. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private Drafts() {}

    static Path of(Path file) {
        return WholeFile.beside(file, ".tmp-" + ProcessHandle.current().pid() + "-" + WholeFile.uniqueName());
    }

    /** Removes the drafts of this file whose process has ended. Call it while this process writes none. */
    static void removeAbandoned(Path file) {
        Pattern name = Pattern.compile(Pattern.quote(String.valueOf(file.getFileName())));
        removeAbandoned(file.toAbsolutePath().resolveSibling(""), name, name);
    }

    /**
     * Likewise for several files. It never fails: the write that follows matters more.
     *
     * @param files the names of the files whose drafts may go
     * @param ofThisHost those among them whose writer is known to be on this host; for the others only age tells
     */
    static void removeAbandoned(Path folder, Pattern files, Pattern ofThisHost) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Matcher draft = NAME.matcher(entry.getFileName().toString());
                if (draft.matches() && files.matcher(draft.group(1)).matches()) {
                    boolean ended = ofThisHost.matcher(draft.group(1)).matches()
                            && isOursOrEnded(Long.parseLong(draft.group(2)));
                    if (ended || isOld(entry)) {
                        Files.deleteIfExists(entry);
                    }
                }
            }
        } catch (IOException | DirectoryIteratorException notOursToRemove) {
            // The next write tries again.
        }
    }

    /** In a container, each start has the same id. */
    private static boolean isOursOrEnded(long pid) {
        return pid == ProcessHandle.current().pid() || ProcessHandle.of(pid).isEmpty();
    }

    private static boolean isOld(Path draft) throws IOException {
        return System.currentTimeMillis() - Files.getLastModifiedTime(draft).toMillis() > ABANDONED_AFTER.toMillis();
    }
}
