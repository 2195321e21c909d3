package io.jdbcstat.cli.top;

import static io.jdbcstat.stats.SampleSnapshots.row;
import static io.jdbcstat.stats.analysis.Snapshots.jvm;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.show.text.Connections;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.Random;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ScreenTest {
    @Test
    void showsTheRatesAndTheTrendOfTheLastIntervals() {
        Screen screen = screen(twoRows(60, 1000, 5000));
        show(screen, twoRows(62, 1100, 5000));
        show(screen, twoRows(64, 1600, 5000));

        assertThat(text(screen))
                .contains("live 2s: 250 calls/s, 500ms of SQL/s")
                .containsPattern("100.0% +250 +2ms .* ▂▆  select a")
                .doesNotContain("select b");
    }

    @Test
    void anIdleStatementIsListedOnlyUnderAFilterOrInALongerPeriod() {
        Screen screen = screen(twoRows(60, 1000, 5000));
        show(screen, twoRows(62, 1000, 5000));

        assertThat(screen.plainFrame(100)).last().isEqualTo("No statement ran in this period.");
        assertThat(text(screen)).contains("No statement ran in this period. Press w");
        assertThat(press(screen, "/", "b", Keyboard.ENTER)).containsPattern(" 0[ -]+0[ 0-]+select b");
        assertThat(press(screen, Keyboard.ESCAPE, "w", "w", "w", "w")).contains("select a", "select b");
    }

    @Test
    void aRowThatFallsIdleStaysUntilTheCursorLeavesIt() {
        Screen screen = screen(twoRows(60, 1000, 5000));
        press(screen, Keyboard.DOWN);
        show(screen, twoRows(62, 1000, 5100));

        assertThat(text(screen)).contains("select a");
        assertThat(press(screen, Keyboard.UP)).contains("select b").doesNotContain("select a");
    }

    @Test
    void anAgentThatIsOffDoesNotSayThatNothingRan() {
        Snapshot off =
                SampleSnapshots.shop().withInfo(SampleSnapshots.info("a", "0")).withActivity(List.of());
        Screen screen = screen(off);
        show(screen, off);

        assertThat(text(screen)).contains("Nothing is recorded while sample_rate is 0.");
        assertThat(press(screen, "e")).contains("Nothing is recorded while sample_rate is 0.");
    }

    @Test
    void theActivityOfAFleetIsThatOfEveryJvmThatRecords() {
        Snapshot off = SampleSnapshots.of(SampleSnapshots.info("a", "0")).withActivity(List.of());
        Snapshot busy = oneRow("b", 60, 10).withActivity(List.of(waitingLong(Activity.EXECUTING)));

        assertThat(text(screen(off, busy))).contains("1 executing (1 JVM not seen)");
        assertThat(text(screen(busy, off))).contains("1 executing (1 JVM not seen)");
    }

    @Test
    void aPeriodOfHistoryDoesNotSayThatAllWasWell() {
        Snapshot run = twoRows(60, 1000, 5000);
        Span span = run.info().span();
        Screen screen = screen(run.withCoverage(new Coverage(span, true, List.of(span), List.of(), List.of())));

        assertThat(text(screen)).contains("history keeps no activity").doesNotContain("0 findings");
        assertThat(press(screen, "f")).contains("History keeps no findings");
    }

    @Test
    void idleRowsDoNotUseUpTheLimit() {
        Snapshot idle = twoRows(60, 1000, 5000);
        StatementStats begun = row("update t").calls(0, 0).build();
        Activity running = new Activity(
                Activity.EXECUTING,
                5,
                begun.key().db(),
                begun.key().user(),
                begun.key().queryId(),
                "update t",
                "http-1",
                null,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                null,
                List.of());
        Screen screen = new Screen(new Feed(reading(idle), true, null), Selection.ALL.withLimit(2));
        show(
                screen,
                jvm(
                                idle.info().host(),
                                62,
                                idle.statements().get(0),
                                idle.statements().get(1),
                                begun)
                        .withActivity(List.of(running)));

        assertThat(screen.plainFrame(100)).last().asString().contains("update t");
    }

    @Test
    void anIdleEndpointIsNotListedUnlessARequestOfItHangs() {
        Screen screen = screen(SampleSnapshots.shop());
        show(screen, SampleSnapshots.shop());

        assertThat(press(screen, "e"))
                .containsPattern("endpoint *\n.*GET /orders")
                .doesNotContain("POST /checkout");
    }

    @Test
    void theCursorFollowsItsStatementWhenTheOrderChanges() {
        Screen screen = screen(twoRows(60, 1000, 5000));
        press(screen, Keyboard.DOWN);
        show(screen, twoRows(62, 1100, 5000));
        press(screen, Keyboard.ENTER);

        assertThat(text(screen)).contains("select a", "calls    100;").doesNotContain("select b");
        assertThat(press(screen, "w", "w", "w", "w")).contains("select a", "calls    1100;");
    }

    @Test
    void keysSortFilterAndChangeThePeriod() {
        Screen screen = screen(SampleSnapshots.shop());

        assertThat(press(screen, "s")).contains("by calls").containsPattern("query\n.*select price");
        assertThat(press(screen, "/", "q", Keyboard.BACKSPACE, "A", "u", "D", Keyboard.ENTER))
                .contains("insert into audit")
                .doesNotContain("select price");
        assertThat(press(screen, Keyboard.ESCAPE, "w", "w")).contains("last 5m (5min)", "select price");
        assertThat(press(screen, "/", "z")).contains("No statement matches");
    }

    @Test
    void theOtherViewsLeadToALineOfCode() {
        Screen screen = screen(SampleSnapshots.shop());

        assertThat(press(screen, "f")).contains("n_plus_one", "OrderService.java:42", "after  select price");
        assertThat(press(screen, "a")).containsPattern("idle in transaction .*\n +borrowed at .*Checkout.java:77");
        assertThat(press(screen, "p")).contains("Databases", "Last borrow timeout");
        assertThat(press(screen, Keyboard.ESCAPE, Keyboard.ENTER, Keyboard.END))
                .contains("Stacks", "Slowest executions");
    }

    @Test
    void aStatementThatHangsIsTheFirstRowAndItsTimeCountsOnce() {
        StatementStats stuck = row("update stock").calls(1, 9000).build();
        Screen screen = screen(hanging(60, 5000));

        show(screen, hanging(62, 7000));
        assertThat(text(screen))
                .contains("0 calls/s, 1s of SQL/s", "Blocked or slow for 7s so far: 1 waiting in POST /checkout")
                .containsPattern("query\n100.0% +0 .* 1 .* update stock");

        show(screen, jvm("host", 64, stuck));
        assertThat(text(screen)).contains("0.5 calls/s, 1s of SQL/s").doesNotContain("Blocked");
    }

    @Test
    void anEndpointLeadsToItsExamplesAndThenToItsStatements() {
        Screen screen = screen(SampleSnapshots.shop().withActivity(List.of()));

        assertThat(press(screen, "e")).containsPattern("endpoint\n.*POST /checkout *\n.* 40 .*GET /orders");
        assertThat(press(screen, "j", Keyboard.ENTER)).contains("40 a request", "from item");
        assertThat(press(screen, Keyboard.ENTER))
                .contains("endpoint: GET /orders/{id}", "from item")
                .doesNotContain("update stock");
        assertThat(press(screen, Keyboard.ESCAPE)).contains("update stock");
    }

    @Test
    void severalJvmsAddUpAndADetailShowsEachInThePeriod() {
        Screen screen = screen(oneRow("calm", 60, 9000), oneRow("busy", 60, 1000));
        show(screen, oneRow("calm", 62, 9020), oneRow("busy", 62, 1400));

        assertThat(text(screen)).contains("2 JVMs", "live 2s: 210 calls/s");
        assertThat(press(screen, Keyboard.ENTER))
                .contains("calls    420;")
                .containsPattern(" 200 .*7@busy\n.* 10 .*7@calm");
    }

    @Test
    void theTroubleOfASecondJvmIsNotCut() {
        Snapshot suffering = oneRow("first", 60, 1)
                .withActivity(List.of(waitingLong(Activity.EXECUTING), waitingLong(Activity.WAITING)));
        Snapshot causing = oneRow("second", 60, 1).withActivity(List.of(waitingLong(Activity.IDLE_IN_TRANSACTION)));

        assertThat(text(screen(suffering, causing)))
                .containsSubsequence(
                        "In 7@first:", "exhausted", "In 7@second:", "Idle in transaction", "last ran update t")
                .doesNotContain("and more");
    }

    @Test
    void ormStatementsAndUsersCanBeToldApart() {
        String columns = "select " + "o1_0.some_column, ".repeat(20) + "o1_0.id from ";
        StatementStats owners = row(columns + "owners o1_0 where o1_0.id = ?").build();
        StatementKey key = owners.key();
        Screen screen = screen(SampleSnapshots.of(
                owners,
                row(owners.query())
                        .key(new StatementKey(key.queryId(), key.db(), "admin", true))
                        .build(),
                row(columns + "owners o1_0 where o1_0.name = ?").build()));

        assertThat(text(screen))
                .containsPattern("shop as shop +select … from owners where id = ")
                .containsPattern("shop as admin +select … from owners where id = ")
                .contains("from owners where name = ");
    }

    @Test
    void aLongTableScrollsToItsEnd() {
        assertThat(press(screen(SampleSnapshots.large(300)), Keyboard.END)).contains("table_250");
    }

    @Test
    void aFailedReadingKeepsTheLastFigures() {
        Screen screen = screen(SampleSnapshots.shop());
        screen.show(new Sources.Reading(
                List.of(SampleSnapshots.of()), List.of("process 7 does not answer"), ServerView.NONE));

        assertThat(text(screen)).contains("does not answer", "update stock");
    }

    @Test
    void everyFrameFitsItsTerminalAndHoldsNoControlWhateverIsPressed() {
        List<String> keys = List.of(
                "s",
                "S",
                "e",
                "w",
                "a",
                "t",
                "f",
                "p",
                "?",
                "/",
                " ",
                "表",
                Keyboard.ENTER,
                Keyboard.ESCAPE,
                Keyboard.ESCAPE,
                Keyboard.DOWN,
                Keyboard.UP,
                Keyboard.END,
                Keyboard.HOME,
                Keyboard.PAGE_DOWN,
                Keyboard.BACKSPACE);
        Random random = new Random(1);
        for (Snapshot snapshot : List.of(SampleSnapshots.hostile(), SampleSnapshots.large(40), jvm("empty", 0))) {
            Screen screen = screen(snapshot);
            for (int step = 0; step < 600; step++) {
                screen.press(keys.get(random.nextInt(keys.size())));
                int width = 1 + random.nextInt(140);
                int height = 1 + random.nextInt(40);

                assertThat(screen.frame(width, height)).hasSize(height).allSatisfy(line -> {
                    assertThat(line.columnLength()).isLessThanOrEqualTo(width);
                    assertThat(line.toString()).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
                });
            }
        }
    }

    private static Snapshot twoRows(int seconds, int callsOfA, int callsOfB) {
        return jvm(
                "host",
                seconds,
                row("select a").calls(callsOfA, 2).build(),
                row("select b").calls(callsOfB, 2).build());
    }

    private static Snapshot hanging(int seconds, double ms) {
        StatementStats stuck = row("update stock").calls(0, 0).unfinished(ms).build();
        return jvm("host", seconds, row("select a").calls(1000, 2).build(), stuck)
                .withActivity(List.of(Connections.executing(stuck, ms)));
    }

    private static Snapshot oneRow(String host, int seconds, int calls) {
        return jvm(host, seconds, row("select a").calls(calls, 2).build());
    }

    private static Activity waitingLong(String state) {
        Double heldFor = state.equals(Activity.WAITING) ? null : 9000.0;
        return new Activity(
                state,
                9000,
                SampleSnapshots.DB,
                "app",
                5L,
                "update t",
                "http-1",
                heldFor,
                "main",
                heldFor,
                null,
                List.of(),
                null,
                null,
                null,
                List.of());
    }

    private static Screen screen(Snapshot... first) {
        return new Screen(new Feed(reading(first), true, null), Selection.ALL);
    }

    private static void show(Screen screen, Snapshot... jvms) {
        screen.show(reading(jvms));
    }

    private static Sources.Reading reading(Snapshot... jvms) {
        return new Sources.Reading(List.of(jvms), List.of(), ServerView.NONE);
    }

    private static String press(Screen screen, String... keys) {
        for (String key : keys) {
            assertThat(screen.press(key)).isTrue();
        }
        return text(screen);
    }

    private static String text(Screen screen) {
        return screen.frame(100, 30).stream().map(AttributedString::toString).collect(joining("\n"));
    }
}
