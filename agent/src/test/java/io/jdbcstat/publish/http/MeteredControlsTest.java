package io.jdbcstat.publish.http;

import static io.jdbcstat.publish.FakeControls.calls;
import static io.jdbcstat.publish.FakeControls.withCalls;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.aggregate.control.HeapRoom;
import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.publish.FakeControls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MeteredControlsTest {
    private final FakeControls table = new FakeControls("", withCalls(5));
    private final MeteredControls metered = new MeteredControls(table, new CapturedLog().log());

    private String scrape() throws IOException {
        var page = new ByteArrayOutputStream();
        metered.scrape(page);
        return page.toString(UTF_8);
    }

    private void fillTheHeap() {
        table.beforeSnapshot = () -> {
            throw new HeapRoom.Lacking("no room");
        };
    }

    @Test
    void theRestoreAtStartTakesNoSnapshot() throws IOException {
        table.beforeSnapshot = () -> table.commands.add("snapshot");
        metered.restore(withCalls(100));

        assertThat(table.commands).containsExactly("restore");
        assertThat(scrape()).contains("jdbcstat_calls_total 5.0");
    }

    @Test
    void aLaterRestoreGoesOnWithoutItsSnapshot() throws IOException {
        scrape();
        fillTheHeap();
        metered.restore(withCalls(100));
        table.beforeSnapshot = () -> {};

        assertThat(calls(table.snapshot)).isEqualTo(105);
        assertThat(scrape()).contains("jdbcstat_calls_total 5.0");
    }

    @Test
    void aFullHeapStopsNoReset() {
        fillTheHeap();
        metered.reset();
        metered.resetStatement(7);

        assertThat(table.commands).containsExactly("reset", "reset 7");
    }
}
