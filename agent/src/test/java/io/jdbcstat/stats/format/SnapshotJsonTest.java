package io.jdbcstat.stats.format;

import static io.jdbcstat.stats.SampleSnapshots.fromJson;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.analysis.Snapshots;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotJsonTest {
    private static final Snapshot SMALL =
            SampleSnapshots.of(row("select ?").site("a.B.c(B.java:1)").build());
    private static final String JSON = SampleSnapshots.toJson(SMALL);

    private static Snapshot withEverySection() {
        Snapshot shop = SampleSnapshots.shop();
        return new Snapshot(
                Snapshots.restarted(shop.info(), "web-2", 60),
                shop.statements(),
                shop.activity(),
                shop.findings(),
                shop.transactions(),
                shop.pools(),
                shop.windows().subList(0, 2),
                shop.lastBorrowTimeout(),
                List.of(new SourceTotals(
                        shop.info(),
                        10.5,
                        2,
                        30.25,
                        400.125,
                        17.5,
                        true,
                        shop.windows().get(0).statements(),
                        shop.windows().get(0).endpoints())),
                shop.endpoints());
    }

    private static void assertRefused(String json, String message) {
        assertThatThrownBy(() -> fromJson(json))
                .isInstanceOf(BadSnapshotException.class)
                .hasMessageContaining(message);
    }

    @Test
    void everythingReadsBackEqual() throws IOException {
        for (Snapshot snapshot : List.of(withEverySection(), SampleSnapshots.hostile(), SampleSnapshots.large(120))) {
            assertThat(fromJson(SampleSnapshots.toJson(snapshot))).isEqualTo(snapshot);
        }
    }

    @Test
    void extraFieldsAreWrittenAndPassedOver() throws IOException {
        Snapshot shop = SampleSnapshots.shop();
        StringWriter out = new StringWriter();
        SnapshotJson.write(
                shop,
                new ExtraFields() {
                    @Override
                    public void activity(JsonOutput json, Activity entry) throws IOException {
                        json.field("server_state", "active");
                    }
                },
                out);

        assertThat(out.toString().split("server_state", -1))
                .hasSize(shop.activity().size() + 1);
        assertThat(fromJson(out.toString())).isEqualTo(shop);
    }

    @Test
    void countsAreWholeAndUnknownCpuTimeIsNull() {
        String json = SampleSnapshots.toJson(
                SampleSnapshots.of(row("select ?").calls(400.25, 1).sampled(100).build()));
        assertThat(json)
                .startsWith("{\"format\":1,")
                .contains("\"calls\":400,", "\"rows\":1201,", "\"exact\":false", "\"total_cpu_time\":null")
                .contains("\"calls_error\":67.9")
                .containsPattern("\"queryid\":\"[0-9a-f]{16}\"");
    }

    @Test
    void outputCannotActOnATerminal() {
        String line = SampleSnapshots.toJson(SampleSnapshots.hostile()).stripTrailing();
        assertThat(line).isEqualTo(PlainText.line(line)).contains("é表");
    }

    @Test
    void bomCrlfFieldOrderAndUnknownFieldsMakeNoDifference() throws IOException {
        assertThat(fromJson("\ufeff" + JSON.replace(",\"", ",\r\n \"") + "\r\n"))
                .isEqualTo(SMALL);
        assertThat(fromJson(JSON.replace("\"format\":1,", "").replace("\"sources\"", "\"format\":1,\"sources\"")))
                .isEqualTo(SMALL);
        assertThat(fromJson(JSON.replace("\"query\"", "\"x\":[{}],\"query\"").replace("\"info\"", "\"y\":{},\"info\"")))
                .isEqualTo(SMALL);
    }

    @Test
    void everyCutIsReportedAsOne() {
        for (int length = 1; length < JSON.length() - 1; length++) {
            assertRefused(JSON.substring(0, length), "cut off after " + length + " bytes");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ''                                 | not a jdbcstat snapshot: it is empty
                    queryid,calls                      | not a jdbcstat snapshot: invalid JSON at line 1
                    [1]                                | not a jdbcstat snapshot: it is not a JSON object
                    {"statements":[[1]],"a":2}         | not a jdbcstat snapshot: it has no "format" field
                    {"format":"pdf"}                   | not a jdbcstat snapshot: its "format" is not a version
                    {"format":1}                       | not a jdbcstat snapshot: it has no "info"
                    {"format":2,"statements":7}        | format 2, newer than this release's 1; read it with a newer
                    {"statements":[{"a":1}],"format":2}| format 2, newer
                    {"format":1,"info":{]}             | damaged: invalid JSON at line 1
                    """)
    void foreignAndNewerFilesAreNamed(String json, String message) {
        assertRefused(json, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "calls":100,        | "calls":-1,               | .statements[0].calls must be a number from 0
                    "calls":100,        | "calls":"9",              | .statements[0].calls must be a number
                    "calls":100,        | "calls":1e30,             | .statements[0].calls must be a whole number
                    "calls":100,        | ''                        | .statements[0].calls must be present
                    "rows":300,         | "rows":1e999,             | .statements[0].rows must be a number
                    "queryid":"         | "queryid":"z              | .statements[0].queryid must be 16 hex digits
                    "taken_at":"2026    | "taken_at":"+999992026    | .info.taken_at must be an ISO 8601 instant
                    "indexes":[         | "indexes":[2000000000,    | exec_histogram.indexes must be a list of whole
                    "indexes":[         | "indexes":[1,             | exec_histogram.counts must be as long as indexes
                    "frames":[0,        | "frames":[99,             | refers to frame 99
                    """)
    void impossibleValuesAreNamed(String good, String bad, String message) {
        assertRefused(JSON.replace(good, bad), message);
    }

    @Test
    void repeatedRowsAndJoinedFilesAreRefused() {
        var row = row("select ?").build();
        assertRefused(SampleSnapshots.toJson(SampleSnapshots.of(row, row)), ".statements[1].queryid must be unique");
        assertRefused(JSON + JSON, "more JSON follows its end");
    }

    @Test
    void limitsAreStated(@TempDir Path folder) throws IOException {
        assertRefused("{\"format\":1,\"x\":" + "[".repeat(100_000), "limit of 32 levels of nesting");
        assertRefused(JSON.replace("select ?", "x".repeat(2_000_001)), "limit of 2,000,000 characters");
        assertRefused("{\"format\":1,\"frames\":[" + "\"\",".repeat(4_000_001), "limit of 4,000,000 values");
        assertRefused("{\"format\":1,\"pools\":[[" + "null,".repeat(4_000_001), "limit of 4,000,000 values");
        Path huge = folder.resolve("huge.json");
        try (var sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength((512L << 20) + 1);
        }
        assertThatThrownBy(() -> SnapshotJson.read(huge)).hasMessageContaining("limit of 512 MB");
    }

    @Test
    void randomDamageIsReadOrRefusedInOneLine() throws IOException {
        byte[] good = SampleSnapshots.toJson(withEverySection()).getBytes(UTF_8);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] bad = good.clone();
            bad[random.nextInt(round % 10 == 0 ? 4 : bad.length)] = (byte) random.nextInt(256);
            try {
                SnapshotJson.read(new ByteArrayInputStream(bad));
            } catch (BadSnapshotException e) {
                assertThat(e.getMessage()).isEqualTo(PlainText.line(e.getMessage()));
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(500);
    }
}
