package io.jdbcstat.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which a {@code PrintWriter} on top of it forgets. */
final class Output extends FilterOutputStream {
    private @Nullable IOException failure;

    Output(OutputStream out) {
        super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** Null also when a reader such as {@code head} had merely seen enough. */
    @Nullable
    IOException failure() {
        return failure == null || String.valueOf(failure.getMessage()).contains("pipe") ? null : failure;
    }
}
