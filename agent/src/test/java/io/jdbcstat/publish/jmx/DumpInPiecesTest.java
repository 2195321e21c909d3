package io.jdbcstat.publish.jmx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class DumpInPiecesTest {
    private final Snapshot snapshot =
            SampleSnapshots.of(SampleSnapshots.row("größe 表 ".repeat(100_000)).build());
    private final FakeControls controls = new FakeControls("", snapshot);
    private final DumpInPieces dumps = new DumpInPieces(new CapturedLog().log());

    private void assertReadsWhole(String id) throws InterruptedException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        for (byte[] piece = dumps.read(id); piece.length > 0; piece = dumps.read(id)) {
            assertThat(piece.length).isLessThanOrEqualTo(DumpInPieces.PIECE_BYTES);
            json.writeBytes(piece);
        }
        assertThat(json.toString(UTF_8)).isEqualTo(SampleSnapshots.toJson(snapshot));
    }

    @Test
    void aClientThatLeftMakesWayAndIsToldSo() throws InterruptedException {
        String left = dumps.open(controls::lend, identity());
        dumps.read(left);

        String next = dumps.open(controls::lend, identity());

        assertThatIllegalStateException().isThrownBy(() -> dumps.read(left)).withMessageContaining("open another");
        assertReadsWhole(next);
    }

    @Test
    void aSnapshotThatFailsBlocksNoLaterOne() throws InterruptedException {
        assertThatIllegalStateException()
                .isThrownBy(() -> dumps.open(
                        () -> {
                            throw new IllegalStateException("no answer");
                        },
                        identity()))
                .withMessage("no answer");
        assertReadsWhole(dumps.open(controls::lend, identity()));
    }
}
