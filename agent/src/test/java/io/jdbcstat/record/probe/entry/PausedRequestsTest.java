package io.jdbcstat.record.probe.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Request;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PausedRequestsTest {
    private static final Request FIRST = new Request(new Endpoint("http", "GET /first"), false, 0);
    private static final Request SECOND = new Request(new Endpoint("http", "GET /second"), false, 0);

    private final PausedRequests paused = new PausedRequests();

    @Test
    void anObjectThatTheServerReusesGivesItsLatestRequestOnce() throws ReflectiveOperationException {
        Object request = new Object();
        paused.put(request, FIRST);
        paused.put(request, SECOND);

        assertThat(paused.take(request)).isSameAs(SECOND);
        assertThat(paused.take(request)).isNull();
    }

    @Test
    void aLongPollOutlastsRequestsThatComeAndGo() throws ReflectiveOperationException {
        Object poll = new Object();
        paused.put(poll, FIRST);
        for (int i = 0; i < 100_000; i++) {
            Object request = new Object();
            paused.put(request, SECOND);
            paused.take(request);
        }

        assertThat(paused.take(poll)).isSameAs(FIRST);
    }

    @Test
    void aScanFillsTheTableAndANewRequestStillFindsRoom() throws ReflectiveOperationException {
        List<Object> scan = Stream.generate(Object::new).limit(100_000).toList();
        for (Object request : scan) {
            paused.put(request, FIRST);
        }
        Object request = new Object();
        paused.put(request, SECOND);

        assertThat(paused.take(request)).isSameAs(SECOND);
        int kept = 0;
        for (Object old : scan) {
            kept += paused.take(old) == null ? 0 : 1;
        }
        assertThat(kept).isEqualTo(8192 - 1);
    }
}
