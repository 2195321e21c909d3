package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.publish.http.HttpRequest.Malformed;
import io.jdbcstat.publish.prometheus.Metrics;
import io.jdbcstat.show.report.HtmlReport;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.ref.WeakReference;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Answers requests. Pages are made one at a time, in the order asked, and requests that wait for the same page share
 * it. The metrics have a turn of their own, so that no rendering of a page is in their way.
 */
final class Pages {
    /** Sends an answer. */
    interface Client {
        void send(Response response) throws IOException;
    }

    private interface Maker {
        Response make() throws IOException, Malformed;
    }

    private interface Format {
        void write(Snapshot snapshot, Writer out) throws IOException;
    }

    private interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private record Made(String query, long startedNanos, WeakReference<Response> response) {}

    private static final int MAX_HELD_PAGE_BYTES =
            (int) Math.min(Runtime.getRuntime().maxMemory() / 128, HttpListener.MAX_HELD_BYTES / 2);

    static final String METRICS = "/metrics";

    private final Access access;
    private final MeteredControls controls;
    private final Log log;
    private final ReentrantLock snapshotTurn = new ReentrantLock(true);
    private final ReentrantLock metricsTurn = new ReentrantLock(true);
    private final Map<String, Made> lastMade = new ConcurrentHashMap<>();

    /** Of the page that has {@link #snapshotTurn}. */
    private volatile @Nullable LentSnapshot loan;

    Pages(InetSocketAddress address, MeteredControls controls, Log log) {
        this.access = new Access(address, controls.settings().httpPassword());
        this.controls = controls;
        this.log = log;
    }

    void answer(HttpRequest request, Client client) throws IOException {
        Response refusal = access.refusalOf(request);
        if (refusal != null) {
            client.send(refusal);
        } else if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
            client.send(Response.text(HttpStatus.METHOD_NOT_ALLOWED, "This listener is read-only: use GET."));
        } else {
            route(request, client);
        }
    }

    /** Whether a reader waits for a client that is being sent a page as it is rendered. */
    boolean isAwaited() {
        LentSnapshot held = loan;
        return snapshotTurn.hasQueuedThreads() || (held != null && held.isAwaited());
    }

    private void route(HttpRequest request, Client client) throws IOException {
        switch (request.path()) {
            case "/" -> serve(request, snapshotTurn, this::report, client);
            case "/snapshot.json" ->
                serve(request, snapshotTurn, () -> askedFor(request, "application/json", SnapshotJson::write), client);
            // These two are for the report's own script.
            case "/page.jsonl" ->
                serve(
                        request,
                        snapshotTurn,
                        () -> askedFor(request, "application/jsonl", HtmlReport::writeData),
                        client);
            case "/alive" -> client.send(Response.text(HttpStatus.OK, "The JVM is running."));
            case METRICS ->
                serve(
                        request,
                        metricsTurn,
                        () -> new Response(HttpStatus.OK, Metrics.CONTENT_TYPE, controls::scrape),
                        client);
            default ->
                client.send(Response.text(HttpStatus.NOT_FOUND, "jdbcstat serves /, /metrics and /snapshot.json."));
        }
    }

    private Response report() throws IOException {
        return page("text/html; charset=utf-8", HtmlReport.served(borrow(controls.lendWithHistory()))::writeTo);
    }

    private Response askedFor(HttpRequest request, String contentType, Format format) throws IOException, Malformed {
        Snapshot snapshot =
                borrow(SnapshotQuery.parse(request.query(), Instant.now()).apply(controls));
        return page(contentType, out -> format.write(snapshot, out));
    }

    /** It is given back when the turn ends. */
    private Snapshot borrow(LentSnapshot lent) {
        loan = lent;
        return lent.snapshot();
    }

    private static Response page(String contentType, Text text) throws IOException {
        return new Response(
                HttpStatus.OK,
                contentType,
                out -> text.writeTo(new OutputStreamWriter(out, UTF_8)),
                MAX_HELD_PAGE_BYTES);
    }

    private void serve(HttpRequest request, ReentrantLock turn, Maker maker, Client client) throws IOException {
        long askedNanos = System.nanoTime();
        Response response;
        turn.lock();
        try {
            response = sharedOrNew(request, askedNanos, maker);
            if (response.streams()) {
                client.send(response);
                return;
            }
        } finally {
            LentSnapshot held = loan;
            if (held != null && snapshotTurn.isHeldByCurrentThread()) {
                held.close();
            }
            turn.unlock();
        }
        client.send(response);
    }

    private Response sharedOrNew(HttpRequest request, long askedNanos, Maker maker) throws IOException {
        Made last = lastMade.get(request.path());
        // Only a page that was begun after the request is sure to cover every execution before it.
        Response response = last != null && last.query().equals(request.query()) && last.startedNanos() - askedNanos > 0
                ? last.response().get()
                : null;
        // One that streams has returned its snapshot by now.
        if (response == null || response.streams()) {
            long startedNanos = System.nanoTime();
            response = make(maker);
            lastMade.put(request.path(), new Made(request.query(), startedNanos, new WeakReference<>(response)));
        }
        return response;
    }

    private Response make(Maker maker) throws IOException {
        try {
            return maker.make();
        } catch (Malformed e) {
            return Response.text(e.status, String.valueOf(e.getMessage()));
        } catch (IllegalStateException e) {
            return Response.text(HttpStatus.UNAVAILABLE, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            log.error("http", e);
            return Response.text(
                    HttpStatus.INTERNAL_ERROR, "jdbcstat failed to make this page; see its line on stderr.");
        }
    }
}
