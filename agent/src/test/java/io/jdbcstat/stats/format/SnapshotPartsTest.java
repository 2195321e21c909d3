package io.jdbcstat.stats.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowRow;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotPartsTest {
    private static final int SMALL_PART = 40_000;

    private final Snapshot large = withManyRows(SampleSnapshots.shop());
    private final String json = SampleSnapshots.toJson(large);
    private final List<Snapshot> parts = new ArrayList<>();

    @TempDir
    Path folder;

    private static Snapshot withManyRows(Snapshot shop) {
        List<StatementStats> rows = new ArrayList<>();
        Window minute = shop.windows().get(0);
        List<WindowRow> gains = new ArrayList<>(minute.statements());
        for (int i = 0; i < 600; i++) {
            rows.add(SampleSnapshots.row("select * from t" + i).calls(i + 1, 1).build());
            gains.add(gains.get(0).as(rows.get(i).key()));
        }
        rows.addAll(shop.statements());
        return shop.withStatements(rows)
                .withWindows(List.of(new Window(minute.start(), minute.observedMs(), gains, minute.endpoints())));
    }

    private void read(String text, long partBytes) throws IOException {
        SnapshotParts.read(Files.writeString(folder.resolve("s.json"), text), partBytes, parts::add);
    }

    private <T> List<T> all(Function<Snapshot, List<T>> section) {
        return parts.stream().flatMap(part -> section.apply(part).stream()).toList();
    }

    @Test
    void aFileThatFitsIsOnePart() throws IOException {
        read(json, 32 << 20);
        assertThat(parts).containsExactly(large.withActivity(List.of()));
    }

    @Test
    void thePartsAddUpToTheFile() throws IOException {
        read(json, SMALL_PART);

        assertThat(parts).allMatch(part -> part.statements().size() < 100);
        assertThat(all(Snapshot::statements)).isEqualTo(large.statements());
        assertThat(all(Snapshot::endpoints))
                .flatMap(EndpointStats::byStatement)
                .isEqualTo(large.endpoints().stream()
                        .flatMap(endpoint -> endpoint.byStatement().stream())
                        .toList());
        assertThat(all(Snapshot::findings)).isEqualTo(large.findings());
        assertThat(all(Snapshot::transactions)).isEqualTo(large.transactions());
        assertThat(all(Snapshot::pools)).isEqualTo(large.pools());
        assertThat(parts).map(Snapshot::lastBorrowTimeout).containsOnlyOnce(large.lastBorrowTimeout());

        Window minute = large.windows().get(0);
        List<Window> pieces = all(Snapshot::windows);
        assertThat(pieces).hasSizeGreaterThan(1).map(Window::start).containsOnly(minute.start());
        assertThat(pieces).flatMap(Window::statements).isEqualTo(minute.statements());
        assertThat(pieces).flatMap(Window::endpoints).isEqualTo(minute.endpoints());
        assertThat(pieces.stream().mapToLong(Window::observedMs).sum()).isEqualTo(minute.observedMs());

        assertThat(parts.get(0).info()).isEqualTo(large.info());
        assertThat(parts.subList(1, parts.size()))
                .map(Snapshot::info)
                .allMatch(info -> info.observedMs() == 0 && info.dealloc() == 0 && info.dropped() == 0);
    }

    @Test
    void anEndpointThatListsEveryStatementComesInPiecesAndCountsOnce() throws IOException {
        List<EndpointStatement> everyRow = large.statements().stream()
                .map(row -> new EndpointStatement(row.key(), 1, 0, 2, 3, null))
                .toList();
        EndpointStats outside = large.endpoints().get(0).withDetails(everyRow, List.of());
        read(SampleSnapshots.toJson(large.withEndpoints(List.of(outside))), SMALL_PART);

        List<EndpointStats> pieces = all(Snapshot::endpoints);
        assertThat(pieces).hasSizeGreaterThan(2).map(EndpointStats::name).containsOnly(outside.name());
        assertThat(pieces).flatMap(EndpointStats::byStatement).isEqualTo(everyRow);
        assertThat(pieces.get(pieces.size() - 1).withDetails(everyRow, List.of()))
                .isEqualTo(outside);
        assertThat(pieces.subList(0, pieces.size() - 1))
                .allMatch(piece -> piece.requests() == 0 && piece.statements() == 0);
    }

    /** As the agent writes it at max=400000. */
    @Test
    @Tag("wide")
    void neitherTheFileNorAMinuteHasALimit() throws IOException {
        int firstRow = json.indexOf("\"statements\":[", json.indexOf("\"windows\":")) + "\"statements\":[".length();
        String row =
                "{\"queryid\":\"0000000000000007\",\"db\":\"d\",\"user\":null,\"toplevel\":true,\"calls\":1,\"samples\":1,"
                        + "\"errors\":0,\"rows\":1,\"total_exec_time\":1,\"total_fetch_time\":1}," + " ".repeat(1250);
        Path file = folder.resolve("huge.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(json, 0, firstRow);
            for (int i = 0; i < 400_000; i++) {
                out.write(row);
            }
            out.write(json.substring(firstRow));
        }
        assertThat(Files.size(file)).isGreaterThan(512L << 20);

        LongAdder rows = new LongAdder();
        SnapshotParts.read(
                file,
                4 << 20,
                part -> part.windows()
                        .forEach(piece -> rows.add(piece.statements().size())));

        assertThat(rows.sum())
                .isEqualTo(400_000 + large.windows().get(0).statements().size());
    }

    @Test
    void statementsComeFirstWhereverTheFileHasThem() throws IOException {
        int statements = json.indexOf("\"statements\":");
        int rest = json.indexOf("\"endpoints\":");
        read(
                json.substring(0, statements) + json.substring(rest, json.lastIndexOf('}')) + ","
                        + json.substring(statements, rest - 1) + "}",
                SMALL_PART);

        assertThat(parts.stream()
                        .takeWhile(part ->
                                part.endpoints().isEmpty() && part.windows().isEmpty())
                        .flatMap(part -> part.statements().stream()))
                .containsExactlyElementsOf(large.statements());
    }

    @Test
    void damageNearTheEndIsFoundBeforeAnyPartIsGiven() {
        assertThatExceptionOfType(BadSnapshotException.class)
                .isThrownBy(() -> read(json.replaceFirst("\"timeouts\":\\d+", "\"timeouts\":-1"), SMALL_PART))
                .withMessageContaining(".pools[0].timeouts");
        assertThatExceptionOfType(BadSnapshotException.class)
                .isThrownBy(() -> read(json.substring(0, json.length() - 9), SMALL_PART))
                .withMessageContaining("cut off");
        assertThat(parts).isEmpty();
    }

    @Test
    void anEntryLargerThanAPartIsRefusedButNotCalledDamaged() {
        assertThatIllegalStateException()
                .isThrownBy(() -> read(json.replace("from t599", "x".repeat(SMALL_PART)), SMALL_PART))
                .withMessageContaining("too large for this heap");
        assertThat(parts).isEmpty();
    }

    @Test
    void aHugeListOfWaitingThreadsCostsOnlyItself() throws IOException {
        String waiter = "{\"state\":\"idle\"},";
        read(
                json.replaceFirst("(\"last_borrow_timeout\":.*?\"activity\":\\[)", "$1" + waiter.repeat(1000)),
                SMALL_PART);

        assertThat(parts).map(Snapshot::lastBorrowTimeout).containsOnlyNulls();
        assertThat(all(Snapshot::statements)).isEqualTo(large.statements());
    }

    @Test
    void framesPastAPartReadAsCuts() throws IOException {
        int frames = json.lastIndexOf("\"frames\":[\"") + "\"frames\":[\"".length();
        read(json.substring(0, frames) + "x".repeat(SMALL_PART) + json.substring(frames), SMALL_PART);

        assertThat(all(Snapshot::statements))
                .flatMap(StatementStats::callSites)
                .flatMap(site -> site.stacks())
                .flatMap(CallPath::frames)
                .containsOnly(CallPath.CUT);
    }
}
