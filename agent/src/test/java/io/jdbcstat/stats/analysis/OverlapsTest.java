package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.analysis.Snapshots.info;
import static io.jdbcstat.stats.analysis.Snapshots.restarted;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.SampleSnapshots;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverlapsTest {
    private static final Info FIRST = info("a", START, 60, 0, 1);

    @Test
    void aRunIsInsideEveryRunThatRestoredIt() {
        Info second = restarted(FIRST, "b", 10);
        Overlaps overlaps = of(restarted(second, "c", 10), FIRST, second);

        assertThat(overlaps.latest()).containsExactly("0");
        assertThat(overlaps.all()).extracting(Overlaps.Overlap::part).containsExactly("1", "2");
    }

    @Test
    void aFileThatListsNoRunsShowsItsRestartByItsDowntime() {
        assertThat(of(FIRST, jvm("b", START, 200, 150, List.of())).latest()).containsExactly("1");
    }

    @Test
    void jvmsThatWereResetInTheSameMillisecondAreApart() {
        Overlaps overlaps = of(FIRST, info("b", START, 90, 0, 1));

        assertThat(overlaps.latest()).containsExactly("0", "1");
        assertThat(overlaps.all()).isEmpty();
    }

    @Test
    void aTakeoverIncludesBothJvmsWhicheverEnded() {
        Info spare = info("b", START.plusSeconds(30), 20, 0, 1);
        Info oldStays = jvm("a", START, 100, 120, Run.afterRestore(List.of(), Run.of(FIRST), spare));
        Info newStays = jvm("b", START, 100, 130, Run.afterRestore(List.of(), Run.of(spare), FIRST));

        assertThat(of(FIRST, spare, oldStays).latest()).containsExactly("2");
        assertThat(of(FIRST, spare, newStays).latest()).containsExactly("2");
    }

    @Test
    void aContainerThatRestartsUnderItsOldNameKeepsItsLatest() {
        Info again = restarted(FIRST, "a", 10);

        assertThat(of(again, FIRST, restarted(FIRST, "a", 5), again).latest()).containsExactly("0");
    }

    @Test
    void aLongLineOfRestartsListsFewRunsAndStillCoversItsFirst() {
        Info last = FIRST;
        for (int restart = 0; restart < 100; restart++) {
            last = restarted(last, "host-" + restart, 5);
        }
        assertThat(last.restoredRuns()).hasSize(32);
        assertThat(of(FIRST, last).latest()).containsExactly("1");
    }

    @Test
    void aClockThatWasSetBackDoesNotHideTheLaterSnapshot() {
        Info fastClock = jvm("a", START, 3660, 60, List.of());
        Info later = jvm("a", START, 90, 90, List.of());
        Info restored = jvm("b", START, 130, 120, List.of(Run.of(later)));

        assertThat(of(fastClock, later).latest()).containsExactly("1");
        assertThat(of(later, fastClock).latest()).containsExactly("0");
        assertThat(of(fastClock, later, restored).latest()).containsExactly("2");
    }

    private static Info jvm(String host, Instant reset, int takenAfter, int observed, List<Run> restored) {
        return new Info(
                reset.plusSeconds(takenAfter),
                observed * 1000L,
                host,
                7,
                null,
                "0.1.0",
                1,
                "1",
                "top",
                reset,
                0,
                0,
                0,
                0,
                List.of(),
                restored);
    }

    private static Overlaps of(Info... jvms) {
        Overlaps overlaps = new Overlaps();
        for (int i = 0; i < jvms.length; i++) {
            overlaps.add(Integer.toString(i), SampleSnapshots.of(jvms[i]));
        }
        return overlaps;
    }
}
