package io.jdbcstat.stats.format;

import io.jdbcstat.publish.file.WholeFile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** What a writer of ours writes, as a string. */
public final class Written {
    private Written() {}

    public static String by(WholeFile.Content content) {
        StringWriter out = new StringWriter();
        try {
            content.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }
}
