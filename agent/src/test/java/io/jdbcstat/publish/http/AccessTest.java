package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private static final String PASSWORD = "Gr\u00fcn:x,y=z";

    private final CapturedLog captured = new CapturedLog();

    private String answer(String address, String settings, String path, String header) throws Exception {
        Log log = captured.log();
        var controls = new MeteredControls(new FakeControls(settings, SampleSnapshots.shop()), log);
        String request = "GET " + path + " HTTP/1.0\r\n" + header + "\r\n\r\n";
        var answer = new ByteArrayOutputStream();
        new Pages(new InetSocketAddress(address, 0), controls, log)
                .answer(
                        HttpRequest.read(new ByteArrayInputStream(request.getBytes(ISO_8859_1))),
                        response -> response.send(answer, false, true));
        return answer.toString(UTF_8);
    }

    private static String login(String userAndPassword) {
        return "authorization: BASIC " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "/metrics, 200, calls_total",
        "/, 403, HTTP_PASSWORD",
        "/snapshot.json, 403, http_p",
        "/x, 403, /metrics"
    })
    void offLoopbackOnlyTheMetricsAreOpen(String path, int status, String expected) throws Exception {
        assertThat(answer("0.0.0.0", "", path, "Host: shop.example\r\n" + login("ann:")))
                .startsWith("HTTP/1.1 " + status)
                .contains(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "127.0.0.1"})
    void aPasswordGuardsAllButTheMetrics(String address) throws Exception {
        String settings = "http_password=" + PASSWORD + ",max=10";
        assertThat(answer(address, settings, "/metrics", "")).startsWith("HTTP/1.1 200");
        for (String path : new String[] {"/", "/snapshot.json"}) {
            for (String user : new String[] {"", "ann"}) {
                assertThat(answer(address, settings, path, login(user + ":" + PASSWORD)))
                        .startsWith("HTTP/1.1 200")
                        .doesNotContain(PASSWORD);
            }
            for (String wrong : new String[] {
                "",
                login("ann:"),
                login("ann:Gr\u00fcn"),
                login("ann:" + PASSWORD + "x"),
                login("ann"),
                "Authorization: Basic !"
            }) {
                assertThat(answer(address, settings, path, wrong))
                        .startsWith("HTTP/1.1 401")
                        .contains("WWW-Authenticate: Basic ");
            }
        }
    }

    @Test
    void noMistakePrintsAPassword() {
        Settings.load("http_pasword=hunter2,http_password=hunter2,a=hunter2" + "x".repeat(4000), captured.log());

        assertThat(captured.lines()).hasSize(2).noneMatch(line -> line.contains("hunter2"));
    }
}
