package io.jdbcstat.show.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActivityTextTest {
    private static final String SITE = "com.acme.Cart.pay(Cart.java:7)";
    private static final String SELECT =
            "select o1_0.id, o1_0.total, o1_0.placed, o1_0.customer from orders o1_0 where o1_0.id = ?";

    @Test
    void waitersComeFirstAndThreadsInOnePlaceStandOnce() {
        List<Activity> entries = new ArrayList<>();
        entries.add(entry(Activity.IDLE, 500_000, "filler", null, List.of()));
        entries.add(entry(Activity.IDLE, 400_000, "filler", null, List.of()));
        for (int i = 0; i < 10; i++) {
            // The pool's own frames differ from one thread to the next.
            List<String> stack = List.of(
                    "jdk.internal.misc.Unsafe.park(Native Method)",
                    "com.zaxxer.hikari.pool.HikariPool.getConnection(HikariPool.java:" + i + ")",
                    SITE,
                    "java.lang.Thread.run(Thread.java:840)");
            entries.add(entry(Activity.WAITING, 90_000 + 100 * i, "http-" + i, null, stack));
        }
        entries.add(entry(Activity.IDLE, 60_000, "nightly", 61_000.0, List.of()));

        assertThat(ActivityText.summary(List.of(SampleSnapshots.of().withActivity(entries))))
                .isEqualTo("10 waiting for pool, 1 held but idle, 2 idle");
        assertThat(String.join(
                        "\n", ActivityText.connections(new Page(100), entries).lines()))
                .isEqualTo("""
                        state                 age  held  thread           query
                        waiting for pool    90.9s     -  10 threads here  -
                            at com.acme.Cart.pay(Cart.java:7)
                            POST /pay
                            threads http-9, http-8, http-7, http-6, http-5 and 5 more
                            ... 2 frames of the JDK, com.zaxxer
                            at com.acme.Cart.pay(Cart.java:7)
                            at java.lang.Thread.run(Thread.java:840)
                        held but idle         60s   61s  nightly          select … from orders where id = ?
                            at com.acme.Cart.pay(Cart.java:7)
                            POST /pay
                        idle              8.33min     -  2 connections    -
                            pool main""");
    }

    @Test
    void threadsInDifferentPlacesStayApart() {
        List<Activity> entries = List.of(
                entry(Activity.EXECUTING, 2, "a", 5.0, List.of(SITE, "com.acme.Web.one(Web.java:1)")),
                entry(Activity.EXECUTING, 1, "b", 4.0, List.of(SITE, "com.acme.Web.two(Web.java:2)")));

        assertThat(ActivityText.connections(new Page(100), entries).lines())
                .filteredOn(line -> line.startsWith("executing"))
                .hasSize(2);
    }

    @Test
    void aSiteThatOnlySomeKnowDoesNotSplitOneStatement() {
        List<Activity> entries = List.of(
                entry(Activity.EXECUTING, 2, "a", null, List.of()), entry(Activity.EXECUTING, 1, "b", 1.0, List.of()));

        assertThat(String.join(
                        "\n", ActivityText.connections(new Page(100), entries).lines()))
                .containsOnlyOnce("executing")
                .contains("2 threads here", "at " + SITE);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 40, 80, 100})
    void everyLineIsPlainAndFits(int width) {
        for (Snapshot snapshot : List.of(SampleSnapshots.shop(), SampleSnapshots.hostile())) {
            assertThat(ActivityText.connections(new Page(width), snapshot.activity())
                            .lines())
                    .isNotEmpty()
                    .allMatch(line -> line.equals(PlainText.line(line, width)));
        }
    }

    private static Activity entry(String state, double age, String thread, Double heldFor, List<String> stack) {
        boolean waits = state.equals(Activity.WAITING);
        return new Activity(
                state,
                age,
                waits ? null : SampleSnapshots.DB,
                null,
                null,
                waits ? null : SELECT,
                thread,
                null,
                "main",
                heldFor,
                waits ? SITE : null,
                stack,
                "POST /pay",
                null,
                heldFor == null ? null : SITE,
                List.of());
    }
}
