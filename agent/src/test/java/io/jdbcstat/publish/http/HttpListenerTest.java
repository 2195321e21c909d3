package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.SharedSnapshots;
import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.Cut;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpListenerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final CapturedLog captured = new CapturedLog();
    private final Log log = captured.log();
    private final List<Socket> sockets = new ArrayList<>();
    private volatile Callable<Snapshot> snapshots = SampleSnapshots::shop;
    private final SharedSnapshots shared = new SharedSnapshots(this::take, () -> 0);
    private final Controls controls = (Controls) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Controls.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "lend" -> shared.lend();
                case "lendWithHistory" ->
                    shared.lend(() -> take().withStatements(
                                    List.of(SampleSnapshots.row("a day").build())));
                case "lendPeriod" -> shared.lend(() -> Cut.of(take(), (Span) arguments[0]));
                case "settings" -> Settings.of("");
                case "lendAndReset" -> {
                    var last = shared.lend();
                    snapshots = SampleSnapshots::of;
                    yield last;
                }
                default -> throw new AssertionError("a request reached " + method);
            });
    private final HttpListener listener = HttpListener.start(new InetSocketAddress(LOOPBACK, 0), controls, log);

    private Snapshot take() {
        try {
            return snapshots.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @AfterEach
    void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET / HTTP/1.1~Host: localhost | 200 | Content-Type: text/html
            GET /metrics?x=1 HTTP/1.1~hOsT:LOCALHOST:9 | 200 | jdbcstat_calls_total
            GET /snapshot.json HTTP/1.1~Host: 127.0.0.1:80 | 200 | Content-Type: application/json
            ~GET /metrics HTTP/1.1~Host: [::1]:80 | 200 | version=0.0.4
            GET /metrics HTTP/1.0 | 200 | jdbcstat_calls_total
            GET http://localhost:1/metrics HTTP/1.1~Host: localhost | 200 | jdbcstat_calls_total
            GET / HTTP/1.1~Host: shop.example | 403 | http=HOST:PORT
            GET / HTTP/1.0~Host: localhost.shop.example | 403 | loopback
            GET / HTTP/1.1~Host: 127.0.0.1.shop.example:80 | 403 | loopback
            GET http://shop.example/ HTTP/1.1~Host: localhost | 403 | loopback
            GET / HTTP/1.1 | 400 | one Host
            GET / HTTP/1.1~Host: localhost~Host: shop.example | 400 | one Host
            GET /page.jsonl?from=2026-03-02T10:05Z HTTP/1.1~Host: localhost | 200 | "warnings":["Not all kept
            GET /page.jsonl HTTP/1.1~Host: shop.example | 403 | loopback
            GET /alive HTTP/1.1~Host: localhost | 200 | running
            GET /reset HTTP/1.1~Host: localhost | 404 | /metrics
            POST / HTTP/1.1~Host: localhost~Content-Length: 4~~body | 405 | read-only
            HELLO | 400 | not an HTTP/1 request
            {} | 400 | plain HTTP/1
            """)
    void answers(String lines, int status, String expected) throws IOException {
        for (String lineBreak : List.of("\r\n", "\n")) {
            assertThat(answerTo(send((lines + "~~").replace("~", lineBreak))))
                    .startsWith("HTTP/1.1 " + status)
                    .contains(expected);
        }
        assertThat(log.errors()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            identity | false
            deflate, GZIP | true
            gzip;q=0.5 | true
            gzip;q=0, br | false
            """)
    void theSnapshotArrivesWholeInTheEncodingAsked(String encodings, boolean gzip) throws IOException {
        snapshots = SampleSnapshots::hostile;
        String answer = answerTo(send("GET /snapshot.json HTTP/1.0\r\nAccept-Encoding: " + encodings + "\r\n\r\n"));

        byte[] body = answer.substring(answer.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
        assertThat(answer).contains("Content-Length: " + body.length + "\r\n");
        assertThat(answer.contains("Content-Encoding: gzip")).isEqualTo(gzip);
        byte[] plain = gzip ? new GZIPInputStream(new ByteArrayInputStream(body)).readAllBytes() : body;
        assertThat(new String(plain, UTF_8)).isEqualTo(SampleSnapshots.toJson(SampleSnapshots.hostile()));
    }

    @Test
    void headHasNoBody() throws IOException {
        assertThat(answerTo(send("HEAD / HTTP/1.0\r\n\r\n")))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
    }

    @Test
    void anEndlessHeadIsRefused() throws IOException {
        assertThat(answerTo(send("GET / HTTP/1.1\r\nCookie: " + "x".repeat(2 * HttpRequest.MAX_HEAD_BYTES))))
                .startsWith("HTTP/1.1 431");
    }

    @Test
    void aStalledAggregatorIsNamedAndTheListenerLivesOn() throws IOException {
        snapshots = () -> {
            throw new IllegalStateException("the aggregator did not answer");
        };
        assertThat(get("/metrics")).startsWith("HTTP/1.1 503").contains("the aggregator did not answer");

        snapshots = () -> {
            throw new ArithmeticException();
        };
        assertThat(get("/")).startsWith("HTTP/1.1 500");
        assertThat(log.errors()).isOne();

        snapshots = SampleSnapshots::shop;
        assertThat(get("/metrics")).contains("jdbcstat_agent_errors_total 1.0");
    }

    @Test
    void whatRanJustBeforeAResetIsStillCounted() throws IOException {
        snapshots = () ->
                SampleSnapshots.of(SampleSnapshots.row("select ?").calls(70, 1).build());
        listener.controls().reset();

        assertThat(get("/metrics")).contains("jdbcstat_calls_total 70.0", "jdbcstat_table_rows 0.0");
    }

    @Test
    void silentClientsMakeWayForAScrape() throws IOException {
        for (int client = 0; client < 3 * HttpListener.MAX_EXCHANGES; client++) {
            send(client % 2 == 0 ? "" : "GET /metr");
        }
        assertThat(get("/metrics")).startsWith("HTTP/1.1 200");

        // The time limit would have dropped the newest of them too.
        Socket newest = sockets.get(3 * HttpListener.MAX_EXCHANGES - 1);
        newest.getOutputStream().write("ics HTTP/1.0\r\n\r\n".getBytes(ISO_8859_1));
        assertThat(answerTo(newest)).startsWith("HTTP/1.1 200");
        assertThat(log.errors()).isZero();
    }

    @Test
    void clientsThatNeverReadMakeWayForAScrape() throws IOException {
        // More than the kernel's buffers take.
        Snapshot large =
                SampleSnapshots.of(SampleSnapshots.row("x".repeat(8 << 20)).build());
        snapshots = () -> large;
        for (int client = 0; client < HttpListener.MAX_EXCHANGES; client++) {
            send("GET /snapshot.json HTTP/1.0\r\n\r\n");
        }
        assertThat(get("/metrics")).startsWith("HTTP/1.1 200");

        // The time limit would have dropped them all.
        assertThat(sockets.subList(0, HttpListener.MAX_EXCHANGES))
                .anyMatch(socket -> answerTo(socket).endsWith("}\n"), "was left alone");
    }

    /** Returns its length. */
    private int serveATextThatHardlyCompresses() {
        byte[] noise = new byte[2 * HttpListener.MAX_HELD_BYTES];
        new Random(1).nextBytes(noise);
        String text = Base64.getEncoder().encodeToString(noise);
        snapshots = () -> SampleSnapshots.of(SampleSnapshots.row(text).build());
        return text.length();
    }

    @Test
    void aLargePageThatNobodyReadsMakesWayForTheNext() throws IOException {
        int length = serveATextThatHardlyCompresses();
        Socket stuck = send("GET /snapshot.json HTTP/1.0\r\n\r\n");
        assertThat(stuck.getInputStream().read()).isEqualTo('H');

        snapshots = SampleSnapshots::shop;
        assertThat(get("/metrics")).startsWith("HTTP/1.1 200");
        assertThat(get("/snapshot.json")).endsWith("}\n");
        assertThat(answerTo(stuck).length()).isLessThan(length);
    }

    @ParameterizedTest
    @CsvSource({"gzip", "identity"})
    void aPageThatIsTooLargeToHoldStillHasItsLength(String encoding) throws IOException {
        int length = serveATextThatHardlyCompresses();
        String[] answer = answerTo(send("GET /snapshot.json HTTP/1.0\r\nAccept-Encoding: " + encoding + "\r\n\r\n"))
                .split("\r\n\r\n", 2);

        assertThat(answer[0]).contains("Content-Length: " + answer[1].length() + "\r\n");
        assertThat(answer[1].length() < length).isEqualTo(encoding.equals("gzip"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from=2026-03-02T10:05:00Z&to=2026-03-02T10:07:00Z | 200 | {"from":"2026-03-02T10:05:00Z","to":"2026-03-02T10:07:00Z"
            to=2026-03-02t10%3A07z&_=1&FROM=2026-03-02T11:05+01:00 | 200 | {"from":"2026-03-02T10:05:00Z","to":"2026-03-02T10:07:00Z"
            to=2026-03-02T10:07:00Z | 200 | {"from":"1970-01-01T00:00:00Z","to":"2026-03-02T10:07:00Z"
            from=2026-03-02T10:05:00Z | 200 | "of_period":true
            from=-999999999-01-01T00:00Z&to=+999999999-01-01T00:00Z | 200 | {"from":"1970-01-01T00:00:00Z","to":"20
            history=day | 200 | "query":"a day"
            x=1 | 200 | from item
            history=week | 400 | history can only be day
            history=day&to=2026-03-02T10:07:00Z | 400 | Give history, or else from and to
            from=03:00 | 400 | from must be an instant such as
            from=&to= | 400 | from must be an instant such as
            to=%zz | 400 | to must be an instant such as
            from=2026-03-02T10:05:00Z&to=2026-03-02T10:05:00Z | 400 | which is not before to
            from=9000-01-01T00:00:00Z | 400 | has not come yet
            to=2026-03-02T10:07:00Z&to=2026-03-02T10:08:00Z | 400 | to is given more than once
            """)
    void theQueryChoosesTheSnapshot(String query, int status, String expected) throws IOException {
        assertThat(get("/snapshot.json?" + query))
                .startsWith("HTTP/1.1 " + status)
                .contains(expected);
        assertThat(log.errors()).isZero();
    }

    @Test
    void everyAnswerHasADate() throws IOException {
        assertThat(List.of(get("/metrics"), get("/missing"), answerTo(send("nonsense\r\n\r\n"))))
                .allSatisfy(answer ->
                        assertThat(answer).containsPattern("\r\nDate: \\w{3}, \\d\\d \\w{3} \\d{4} [0-9:]{8} GMT\r\n"));
        assertThat(Response.date(Instant.parse("2026-03-05T07:08:00.5Z"))).isEqualTo("Thu, 05 Mar 2026 07:08:00 GMT");
    }

    @Test
    void waitingRequestsShareAPageThatIsNewerThanTheyAre() throws Exception {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        AtomicInteger taken = new AtomicInteger();
        snapshots = () -> {
            int number = taken.incrementAndGet();
            begun.countDown();
            release.await();
            return SampleSnapshots.of(SampleSnapshots.row("snapshot " + number).build());
        };
        Socket first = send("GET /snapshot.json HTTP/1.0\r\n\r\n");
        begun.await();
        for (int client = 0; client < 8; client++) {
            send("GET /snapshot.json HTTP/1.0\r\n\r\n");
        }
        while (threads().stream()
                        .filter(t -> t.getState() == Thread.State.WAITING)
                        .count()
                < 9) {
            Thread.sleep(5);
        }
        assertThat(threads()).allMatch(Thread::isDaemon);
        release.countDown();

        assertThat(answerTo(first)).contains("snapshot 1");
        assertThat(sockets.subList(1, 9)).map(this::answerTo).noneMatch(answer -> answer.contains("snapshot 1"));
        assertThat(taken).hasValueLessThan(9);
    }

    @Test
    void closingEndsEveryThread() throws Exception {
        send("");
        get("/metrics");
        List<Thread> running = threads();
        listener.close();

        for (Thread thread : running) {
            thread.join();
        }
        assertThat(running).isNotEmpty();
        assertThat(log.errors()).isZero();
    }

    @Test
    void aTakenPortGivesNoListener() {
        assertThat(HttpListener.start(new InetSocketAddress(LOOPBACK, listener.port()), controls, log))
                .isNull();
        assertThat(captured.lines()).singleElement().asString().contains(listener.port() + " is off", "free port");
    }

    private static List<Thread> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("jdbcstat-http"))
                .toList();
    }

    private String get(String path) throws IOException {
        return answerTo(send("GET " + path + " HTTP/1.0\r\n\r\n"));
    }

    private Socket send(String request) throws IOException {
        Socket socket = new Socket(LOOPBACK, listener.port());
        sockets.add(socket);
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));
        return socket;
    }

    private String answerTo(Socket socket) {
        try {
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            return e.toString();
        }
    }
}
