package io.jdbcstat.format.html;

import io.jdbcstat.snapshot.Snapshot;
import java.io.IOException;
import java.io.Writer;

/** A snapshot as one self-contained page. */
public final class HtmlReport {
    private HtmlReport() {}

    /** The writer must encode as UTF-8. It is flushed and left open. */
    public static void write(Snapshot snapshot, Writer out) throws IOException {
        out.write("<!doctype html><title>jdbcstat</title>" + snapshot.statements().size() + " statements\n");
        out.flush();
    }
}
