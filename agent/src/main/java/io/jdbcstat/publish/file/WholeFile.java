package io.jdbcstat.publish.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a reader, a crash or a full disk finds the old content or the new, never a part. */
public final class WholeFile {
    /** Writes a file's text. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private WholeFile() {}

    static void createFolder(Path folder) throws IOException {
        // On JDK 17, createDirectories refuses a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    static void createWritableFolder(Path folder) throws IOException {
        createFolder(folder);
        checkWritable(folder.resolve("jdbcstat.json"));
    }

    /** Fails as {@link #write} would, as far as that can be told without writing. */
    static void checkWritable(Path file) throws IOException {
        Path existing = Files.exists(file) ? file : file.toAbsolutePath().getParent();
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        if (existing == null || !(existing.equals(file) || Files.isDirectory(existing))) {
            throw new NoSuchFileException(file.toString());
        }
        if (!Files.isWritable(existing)) {
            throw new AccessDeniedException(file.toString());
        }
    }

    public static void write(Path file, Content content) throws IOException {
        checkWritable(file);
        if (isStream(file)) {
            try (OutputStream out = Files.newOutputStream(file, APPEND)) {
                writeText(out, content);
            }
            return;
        }
        Path real = followLink(file);
        Drafts.removeAbandoned(real);
        write(real, Drafts.of(real), real, content);
    }

    /** Fills {@code draft}, with the permissions of {@code model}, and renames it to {@code file}. */
    static void write(Path file, Path draft, Path model, Content content) throws IOException {
        Files.deleteIfExists(draft);
        try {
            try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                PosixFileAttributeView posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (posix != null && Files.exists(model)) {
                    posix.setPermissions(Files.getPosixFilePermissions(model));
                }
                writeText(Channels.newOutputStream(channel), content);
                channel.force(true);
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Whether this must be written to, and never replaced or moved: a pipe, a device, or a name for an open descriptor.
     * Behind {@code /dev/stdout} may be a regular file, which is the application's own log.
     */
    static boolean isStream(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Files.exists(file);
        }
        Path name = file.toAbsolutePath();
        while (true) {
            Path folder = name.resolveSibling("").toRealPath();
            if (folder.equals(Path.of("/dev/fd")) || (folder.startsWith("/proc") && folder.endsWith("fd"))) {
                return true;
            }
            if (!Files.isSymbolicLink(name)) {
                return false;
            }
            name = folder.resolve(Files.readSymbolicLink(name));
        }
    }

    /** Renaming onto a symbolic link would replace the link. */
    static Path followLink(Path file) throws IOException {
        if (Files.exists(file)) {
            return file.toRealPath();
        }
        return Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
    }

    static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    /** Not a UUID, which would start the JDK's security providers before the application sets them up. */
    static String uniqueName() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    private static void writeText(OutputStream bytes, Content content) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        content.writeTo(out);
        out.flush();
    }
}
