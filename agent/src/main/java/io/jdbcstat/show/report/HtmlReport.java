package io.jdbcstat.show.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.ExtraFields;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/**
 * A snapshot as one self-contained page: its JSON, a {@link PageView} of it, and a script that draws both. Users' text is in the JSON only, and
 * the page's policy lets nothing run or load but that script and its style sheet. Only a served page may ask its own agent for more.
 */
public final class HtmlReport {
    /** They share one scope, in this order. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "units.js",
            "source.js",
            "model.js",
            "figures.js",
            "period.js",
            "address.js",
            "links.js",
            "stacks.js",
            "charts.js",
            "table.js",
            "search.js",
            "trends.js",
            "layers.js",
            "load.js",
            "brush.js",
            "overview.js",
            "findings.js",
            "endpoints.js",
            "waterfall.js",
            "statements.js",
            "statement.js",
            "detail.js",
            "flame.js",
            "activity.js",
            "incidents.js",
            "pools.js",
            "server.js",
            "health.js",
            "place.js",
            "live.js",
            "page.js");

    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; \
            img-src data:; connect-src '%s'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <link rel="icon" href="data:,">
            <title>jdbcstat</title>
            <style>%s</style>
            <body%s>
            <noscript>This report is drawn by its own script: allow JavaScript for it, or use "jdbcstat dump".</noscript>
            """;

    private final PageData data;
    private final boolean served;

    private HtmlReport(PageData data, boolean served) {
        this.data = data;
        this.served = served;
    }

    /** The writer must encode as UTF-8. It is flushed and left open. One snapshot always gives the same text. */
    public static void write(Snapshot snapshot, Writer out) throws IOException {
        write(snapshot, ExtraFields.NONE, out);
    }

    /** {@code server} adds what PostgreSQL said, which the page shows beside the snapshot's own figures. */
    public static void write(Snapshot snapshot, ExtraFields server, Writer out) throws IOException {
        new HtmlReport(PageData.fitted(snapshot, server), false).writeTo(out);
    }

    /** A page that keeps itself up to date, by asking for {@link #writeData}. */
    public static HtmlReport served(Snapshot snapshot) throws IOException {
        return new HtmlReport(PageData.fitted(snapshot, ExtraFields.NONE), true);
    }

    /** The snapshot and its view, each on a line. */
    public static void writeData(Snapshot snapshot, Writer out) throws IOException {
        SnapshotJson.write(snapshot, out);
        PageView.write(snapshot, null, out);
        out.flush();
    }

    public void writeTo(Writer out) throws IOException {
        String style = resource(UPLOT + "dist/uPlot.min.css")
                + resource("report.css")
                + resource("flame.css")
                + resource("waterfall.css");
        // Each copy of the library must carry its licence, which takes the place of its one line of heading.
        StringBuilder script = new StringBuilder(
                        "/* uPlot. " + resource(UPLOT + "LICENSE").replace("\r", "") + "*/")
                .append(resource(UPLOT + "dist/uPlot.iife.min.js")
                        .replaceFirst("^/\\*!.*\\R", "\n")
                        .strip())
                .append('\n');
        for (String name : SCRIPTS) {
            script.append(resource(name));
        }
        out.write(HEAD.formatted(
                hash(script.toString()), hash(style), served ? "self" : "none", style, served ? " data-served" : ""));
        data.writeTo(out);
        out.write("<script type=\"module\">" + script + "</script>\n");
        out.flush();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new FileNotFoundException(name + " is missing from the jar");
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
