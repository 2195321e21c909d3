package io.jdbcstat.history;

import static io.jdbcstat.history.SampleHistory.CALLS;
import static io.jdbcstat.history.SampleHistory.MONTH;
import static io.jdbcstat.history.SampleHistory.at;
import static io.jdbcstat.history.SampleHistory.calls;
import static io.jdbcstat.history.SampleHistory.line;
import static io.jdbcstat.history.SampleHistory.query;
import static io.jdbcstat.history.SampleHistory.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Period;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFolderTest {
    @TempDir
    Path folder;

    private Snapshot read(Instant from, Instant to) throws IOException {
        return new HistoryFolder(folder).period(new Span(from, to));
    }

    private List<Path> files(String level) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith("jdbcstat-" + level))
                    .sorted()
                    .toList();
        }
    }

    private long bytes() throws IOException {
        return files("").stream().mapToLong(file -> file.toFile().length()).sum();
    }

    @Test
    void anyPeriodHasExactlyItsMinutes() throws IOException {
        new SampleHistory("web-1", at(0, 22, 7), 3, folder).liveUntil(at(1, 2, 33));
        Random random = new Random(1);
        for (int i = 0; i < 25; i++) {
            int start = random.nextInt(265);
            int length = 1 + random.nextInt(266 - start);
            Snapshot period = read(at(0, 22, 7 + start), at(0, 22, 7 + start + length));

            assertThat(row(period, 2).calls()).isEqualTo((long) CALLS * length);
            assertThat(row(period, 2).totalExecTime()).isEqualTo(3.0 * CALLS * length);
            assertThat(row(period, 2).exact()).isTrue();
            assertThat(row(period, 2).mainCallSite()).isEqualTo(line(2));
            assertThat(row(period, 2).execHistogram().percentile(0.99)).isCloseTo(3, withinPercentage(1.5));
            assertThat(period.windows()).hasSize(length);
            assertThat(period.info().observedMs()).isEqualTo(60_000L * length);
            assertThat(period.coverage().gaps()).isEmpty();
        }
    }

    @Test
    void aSpikeOfOneMinuteStaysVisibleForWeeks() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 2, 0), 30, folder).liveUntil(at(0, 3, 4));
        jvm.live(600_000);
        jvm.liveUntil(at(0, 5, 1)).now = at(20, 0, 0);
        jvm.liveUntil(at(20, 0, 11));
        assertThat(files("1m-20260302")).as("the last, which was never summed").hasSize(1);
        assertThat(files("10m-20260302")).isEmpty();

        Snapshot month = new HistoryFolder(folder).period(Span.ALWAYS);
        assertThat(month.windows()).extracting(Window::lengthMs).containsOnly(3_600_000L);
        assertThat(month.windows().get(1).peakLoad()).isCloseTo(10.08, within(0.01));
        assertThat(month.windows().get(0).peakLoad()).isCloseTo(0.08, within(0.01));
        assertThat(month.coverage().gaps()).containsExactly(new Span(at(0, 5, 1), at(20, 0, 0)));
        assertThat(month.statements()).hasSize(30).allMatch(StatementStats::exact);

        Snapshot spike = read(at(0, 3, 3), at(0, 3, 6));
        assertThat(calls(spike)).isEqualTo(3 * 30 * CALLS);
        assertThat(spike.statements().get(0).query()).isEqualTo(query(0));
        assertThat(spike.statements().get(0).mainCallSite()).isEqualTo(line(0));
        // In the two calm minutes it was too light to be named.
        assertThat(row(spike, 0).exact()).isFalse();
        assertThat(row(spike, 29).exact()).isTrue();
        assertThat(row(spike, 29).calls()).isEqualTo(3 * CALLS);
        assertThat(Period.whole(spike).rows().get(0).percentile(0.99)).isNull();
        assertThat(Period.whole(spike).rows().get(0).max()).isNull();
    }

    @Test
    void aSharedFolderGivesTheFleetAndEachJvm() throws IOException {
        new SampleHistory("web-1", at(0, 0, 0), 2, folder).liveUntil(at(0, 1, 30));
        SampleHistory second = new SampleHistory("web-2", at(0, 1, 0), 1, folder).liveUntil(at(0, 1, 15));
        second.label = "v2";
        second.liveUntil(at(0, 2, 0));

        Snapshot fleet = read(at(0, 0, 0), at(0, 3, 0));

        assertThat(fleet.sources()).extracting(SourceTotals::calls).containsExactly(1800.0, 600.0);
        assertThat(row(fleet, 0).calls()).isEqualTo(1500);
        assertThat(fleet.windows().get(70).timeByJvm()).isEqualTo(Map.of("7@web-1", 30.0, "v2 7@web-2", 10.0));
        assertThat(fleet.coverage().marks())
                .containsExactly(
                        new Mark(at(0, 0, 0), Mark.START, "7@web-1", null),
                        new Mark(at(0, 1, 0), Mark.START, "7@web-2", null),
                        new Mark(at(0, 1, 15), Mark.LABEL, "v2 7@web-2", "v2"));
        assertThat(fleet.coverage().gaps()).containsExactly(new Span(at(0, 2, 0), at(0, 3, 0)));
        assertThat(SampleSnapshots.toJson(SampleSnapshots.fromJson(SampleSnapshots.toJson(fleet))))
                .isEqualTo(SampleSnapshots.toJson(fleet));
    }

    @Test
    void aTornEndCostsOnlyTheLastMinute() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 3, folder).liveUntil(at(0, 0, 2));
        Path file = files("1m").get(0);
        int sound = (int) Files.size(file);
        jvm.live(0);
        byte[] whole = Files.readAllBytes(file);
        for (int length = sound; length < whole.length; length++) {
            // A crash of the machine can leave zeros in place of what was not written.
            for (byte[] torn :
                    List.of(Arrays.copyOf(whole, length), Arrays.copyOf(Arrays.copyOf(whole, length), whole.length))) {
                Files.write(file, torn);
                assertThat(calls(read(at(0, 0, 0), at(0, 0, 2))))
                        .as("cut at " + length)
                        .isEqualTo(60);
                assertThat(calls(read(at(0, 0, 0), at(0, 1, 0))))
                        .as("cut at " + length)
                        .isIn(60L, 90L);
            }
        }
    }

    @Test
    void noChangedByteGivesWrongFigures() throws IOException {
        new SampleHistory("web-1", at(0, 0, 0), 1, folder).liveUntil(at(0, 0, 2));
        Path file = files("1m").get(0);
        byte[] whole = Files.readAllBytes(file);
        for (int place = 0; place < whole.length; place++) {
            byte[] changed = whole.clone();
            changed[place] ^= 0x10;
            Files.write(file, changed);

            Snapshot period = read(at(0, 0, 0), at(0, 0, 2));

            long minutes = 2 - period.coverage().missingMs() / 60_000;
            assertThat(minutes == 2
                            || place > whole.length - 200
                            || !period.coverage().unreadable().isEmpty())
                    .as("a line for byte " + place)
                    .isTrue();
            assertThat(calls(period)).as("byte " + place).isEqualTo(CALLS * minutes);
            assertThat(Period.whole(period).totalTime()).as("byte " + place).isEqualTo((double) (CALLS * minutes));
        }
    }

    @Test
    void aDamagedOrForeignFileCostsThatFileAndOneLine() throws IOException {
        new SampleHistory("web-1", at(0, 0, 0), 1, folder).liveUntil(at(0, 1, 15));
        Files.writeString(files("1h").get(0), "not gzip");
        Files.write(files("1m").get(7), new byte[0]);
        Files.writeString(folder.resolve("access.jsonl.gz"), "");
        Files.writeString(folder.resolve("README.txt"), "ours");
        try (OutputStream newer =
                new GZIPOutputStream(Files.newOutputStream(files("10m").get(6)))) {
            newer.write("{\"format\":1,\"history\":2}\n".getBytes(StandardCharsets.UTF_8));
        }

        Snapshot period = read(at(0, 0, 0), at(0, 1, 20));

        // The shorter records stand in for the two sums.
        assertThat(calls(period)).isEqualTo(70 * CALLS);
        assertThat(period.coverage().unreadable())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("access.jsonl.gz: it is not named as a history file is"),
                        line -> assertThat(line)
                                .startsWith("jdbcstat-1h-")
                                .endsWith("it is damaged, or no history file"),
                        line -> assertThat(line).startsWith("jdbcstat-10m-").contains("history of a newer release"),
                        line -> assertThat(line).startsWith("jdbcstat-1m-20260302T0110Z-web-1-7-"));
    }

    @Test
    void whatADiskRefusedIsWrittenLater() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 1, folder).liveUntil(at(0, 0, 3));
        Path file = files("1m").get(0);
        byte[] sound = Files.readAllBytes(file);
        Files.delete(file);
        Files.createDirectories(file.resolve("in the way"));
        assertThatThrownBy(() -> jvm.live(0)).isInstanceOf(IOException.class);
        Files.delete(file.resolve("in the way"));
        Files.delete(file);
        // As a full disk leaves it.
        Files.write(file, Arrays.copyOf(sound, sound.length + 5000));

        jvm.live(0);

        Snapshot period = read(at(0, 0, 0), at(0, 0, 5));
        assertThat(calls(period)).isEqualTo(5 * CALLS);
        assertThat(period.coverage().unreadable()).isEmpty();
    }

    @Test
    void aClockThatIsSetBackLosesNoMinute() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 1, folder).liveUntil(at(0, 2, 5));
        jvm.now = at(0, 0, 55);
        jvm.liveUntil(at(0, 2, 15));

        assertThat(calls(read(at(0, 0, 0), at(0, 3, 0)))).isEqualTo((125 + 80) * CALLS);
        assertThat(calls(new JvmHistory(jvm.archive, null, jvm.minute(0)).period(Span.ALWAYS)))
                .isEqualTo((125 + 80 + 1) * CALLS);
    }

    @Test
    void aClockThatStepsBackOverTheHourLosesNoneEither() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 1, folder).liveUntil(at(0, 1, 1));
        jvm.now = at(0, 1, 0).minusSeconds(1);
        jvm.live(0);
        jvm.now = at(0, 1, 1);
        jvm.liveUntil(at(0, 3, 1));

        assertThat(calls(read(at(0, 0, 0), at(0, 4, 0)))).isEqualTo(182 * CALLS);
    }

    @Test
    void aJvmThatJoinsAFleetHasNoPast() throws IOException {
        new SampleHistory("sibling", at(0, 0, 0), 7, folder).liveUntil(at(0, 1, 5));
        SampleHistory own = new SampleHistory("new", at(0, 1, 0), 1, folder).liveUntil(at(0, 1, 5));

        assertThat(calls(new JvmHistory(own.archive, folder, own.minute(0)).period(Span.ALWAYS)))
                .isEqualTo(6 * CALLS);
    }

    @Test
    void filesGoWhenTheyAreTooOld() throws IOException {
        new SampleHistory("ended", at(0, 0, 0), 1, folder).liveUntil(at(0, 1, 30));
        new SampleHistory(
                        "web-1", at(0, 1, 30), 1, new FolderCopy(folder, Duration.ofHours(2), Long.MAX_VALUE), 1L << 30)
                .liveUntil(at(0, 6, 1));

        assertThat(new HistoryFolder(folder).period(Span.ALWAYS).coverage().kept())
                .containsExactly(new Span(at(0, 4, 0), at(0, 6, 1)));
    }

    @Test
    void aFullFolderGivesUpDetailBeforeTimeAndLeavesOtherFilesAlone() throws IOException {
        Files.write(folder.resolve("notes.txt"), new byte[10_000]);
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 5, new FolderCopy(folder, MONTH, 40_000), 1L << 30);
        while (jvm.now.isBefore(at(0, 20, 0))) {
            jvm.live(0);
            assertThat(bytes()).isLessThanOrEqualTo(30_000);
            if (jvm.now.equals(at(0, 4, 0))) {
                assertThat(calls(read(at(0, 0, 0), at(0, 4, 0)))).isEqualTo(240 * 5 * CALLS);
                assertThat(files("1m").size()).isLessThan(3);
            }
        }

        assertThat(read(at(0, 17, 0), at(0, 20, 0)).coverage().gaps()).isEmpty();
        assertThat(read(at(0, 0, 0), at(0, 1, 0)).coverage().kept()).isEmpty();
        assertThat(folder.resolve("notes.txt")).exists();
    }

    @Test
    void aJvmTellsOfTheRunsThatItFollowedButNotOfItsFleet() throws IOException {
        new SampleHistory("old", at(0, 0, 0), 1, folder).liveUntil(at(0, 1, 0));
        new SampleHistory("rolled", at(0, 1, 0), 2, folder).liveUntil(at(0, 3, 1));
        new SampleHistory("sibling", at(0, 0, 30), 7, folder).liveUntil(at(0, 4, 0));
        SampleHistory own = new SampleHistory("new", at(0, 3, 0), 3, folder).liveUntil(at(0, 4, 0));

        Snapshot day = new JvmHistory(own.archive, folder, own.minute(0)).period(Span.ALWAYS);

        assertThat(day.sources()).extracting(source -> source.info().host()).containsExactly("old", "rolled", "new");
        assertThat(calls(day)).isEqualTo((60 + 121 * 2 + 61 * 3) * CALLS);
        assertThat(day.coverage().gaps()).isEmpty();
    }

    @Test
    void memoryKeepsADayWithinItsBoundAndItsTotalsStayTrue() throws IOException {
        SampleHistory jvm = new SampleHistory("web-1", at(0, 0, 0), 60, null, 6 << 20);
        while (jvm.now.isBefore(at(1, 4, 0))) {
            jvm.live(jvm.now.equals(at(0, 6, 30)) ? 600_000 : 0);
            assertThat(jvm.archive.bytes()).isLessThanOrEqualTo((6 << 20) / 32);
        }

        Snapshot day = new JvmHistory(jvm.archive, null, jvm.minute(0)).period(new Span(at(0, 4, 0), at(1, 4, 0)));

        assertThat(day.coverage().gaps()).isEmpty();
        assertThat(calls(day)).isEqualTo(1440 * 60 * CALLS);
        assertThat(day.windows()).hasSize(1440);
        assertThat(day.windows().get(150).timeSpent())
                .isEqualTo(day.windows().get(149).timeSpent() + 600_000);
        assertThat(day.statements())
                .filteredOn(row -> row.exact() && !row.key().equals(StatementKey.OTHER))
                .isNotEmpty()
                .allMatch(row -> row.calls() == 1440 * CALLS);
    }
}
