package io.jdbcstat.common.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** A {@link Log} whose lines a test can read. */
public final class CapturedLog {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Log log = new Log(new PrintStream(bytes, true, UTF_8));

    public Log log() {
        return log;
    }

    public List<String> lines() {
        return bytes.toString(UTF_8).lines().toList();
    }
}
