package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallSitesTest {
    private TestPipeline pipeline = new TestPipeline("");
    private StandIn shared = pipeline.prepare("update shared set v = 1");

    private void often(long nanos) {
        pipeline.update(shared, nanos, 1);
    }

    private void sometimes(long nanos) {
        pipeline.update(shared, nanos, 1);
    }

    private void seldom(long nanos) {
        pipeline.update(shared, nanos, 1);
    }

    private CallSite site(String method) {
        return pipeline.row("update shared set v = ?").callSites().stream()
                .filter(site -> site.frame().contains("." + method + "("))
                .findFirst()
                .orElse(new CallSite(method, 0, 0, 0, List.of(), 0));
    }

    private void startAgain(int seed) {
        pipeline = new TestPipeline("", seed);
        shared = pipeline.prepare("update shared set v = 1");
    }

    @ParameterizedTest
    @CsvSource({"60, 30", "50, 50", "88, 6"})
    void eachShareIsWithinFivePointsAfterFiveThousandCalls(int oftenPercent, int sometimesPercent) {
        int within = 0;
        for (int run = 0; run < 20; run++) {
            startAgain(run);
            SplittableRandom random = new SplittableRandom(run);
            int[] truth = new int[3];
            for (int call = 0; call < 5000; call++) {
                int draw = random.nextInt(100);
                int caller = draw < oftenPercent ? 0 : draw < oftenPercent + sometimesPercent ? 1 : 2;
                truth[caller]++;
                switch (caller) {
                    case 0 -> often(200 * MICROS);
                    case 1 -> sometimes(200 * MICROS);
                    default -> seldom(200 * MICROS);
                }
            }
            double worst = Math.max(
                    Math.abs(site("often").calls() - truth[0]),
                    Math.max(
                            Math.abs(site("sometimes").calls() - truth[1]),
                            Math.abs(site("seldom").calls() - truth[2])));
            within += worst <= 250 ? 1 : 0;
        }

        assertThat(within).isGreaterThanOrEqualTo(19);
    }

    @Test
    void sharesHoldInALoopSoHotThatItIsThinned() {
        int within = 0;
        for (int run = 0; run < 20; run++) {
            startAgain(run);
            SplittableRandom random = new SplittableRandom(run);
            for (int call = 0; call < 400_000; call++) {
                if (random.nextBoolean()) {
                    often(300);
                } else {
                    seldom(300);
                }
            }
            within += Math.abs(site("often").calls() / 400_000 - 0.5) <= 0.05 ? 1 : 0;
        }

        assertThat(pipeline.row("update shared set v = ?").samples()).isLessThan(100_000);
        assertThat(within).isGreaterThanOrEqualTo(19);
    }

    @Test
    void oneCallerNeedsFewStacks() {
        for (int call = 0; call < 50_000; call++) {
            often(200 * MICROS);
        }

        assertThat(site("often").calls()).isCloseTo(50_000, withinPercentage(0.001));
        assertThat(site("often").samples()).isBetween(32L, 200L);
    }

    @Test
    void callerThatTakesOverIsFollowed() {
        double squares = 0;
        for (int run = 0; run < 10; run++) {
            startAgain(run);
            for (int call = 0; call < 3000; call++) {
                often(200 * MICROS);
            }
            for (int call = 0; call < 2000; call++) {
                sometimes(200 * MICROS);
            }
            squares += Math.pow(site("sometimes").calls() - 2000, 2);
        }

        assertThat(Math.sqrt(squares / 10)).isLessThan(400);
    }

    @Test
    void rareAndCostlyCallerShowsItsTime() {
        for (int run = 0; run < 10; run++) {
            startAgain(run);
            for (int call = 1; call <= 1000; call++) {
                if (call % 40 == 0) {
                    seldom(10 * MILLIS);
                } else {
                    often(100 * MICROS);
                }
            }

            assertThat(site("seldom").totalExecTime()).isCloseTo(250, withinPercentage(10));
        }
    }

    private void below(int depth, long nanos) {
        if (depth > 0) {
            below(depth - 1, nanos);
        } else {
            often(nanos);
        }
    }

    @Test
    void manyPathsToOneLineKeepItsSumsAndTheCostlyPathAndBothItsEnds() {
        for (int call = 0; call < 4000; call++) {
            below(call % 100 == 0 ? 150 : call % 40, call % 100 == 0 ? 20 * MILLIS : 50 * MICROS);
        }

        CallSite site = site("often");
        assertThat(site.calls()).isCloseTo(4000, withinPercentage(0.001));
        CallPath costly = site.stacks().get(0);
        assertThat(costly.totalExecTime()).isCloseTo(800, withinPercentage(10));
        assertThat(costly.frames()).hasSizeLessThan(60).contains(CallPath.CUT);
        assertThat(costly.frames().get(costly.frames().size() - 1)).contains("manyPathsToOneLine");
    }

    private void plumbing(String sql) {
        pipeline.update(pipeline.prepare(sql), MILLIS, 1);
    }

    private void flush() {
        for (int i = 0; i < 8; i++) {
            pipeline.update(pipeline.prepare("insert into flushed" + i + " values (1)"), MICROS, 1);
        }
    }

    @Test
    void lineThatPassesOthersStatementsOnIsLookedPastAndOneThatChoosesItsOwnIsNot() {
        plumbing("delete from a");
        plumbing("delete from b");
        plumbing("delete from c");
        plumbing("delete from d");
        plumbing("delete from e");
        flush();
        flush();

        assertThat(pipeline.row("delete from c").callSites().get(0).frame()).contains(".lineThatPasses");
        assertThat(pipeline.row("insert into flushed3 values (...)")
                        .callSites()
                        .get(0)
                        .frame())
                .contains(".flush(");
    }

    @Test
    void aMinuteLooksPastPlumbingThatOnlyRareStatementsShow() {
        for (int i = 0; i < 600; i++) {
            StandIn busy = pipeline.prepare("update " + "t".repeat(1 + i / 25) + (char) ('a' + i % 25) + " set v = 1");
            pipeline.update(busy, MICROS, 1);
            pipeline.update(busy, MICROS, 1);
        }
        plumbing("delete from a");
        plumbing("delete from b");
        plumbing("delete from c");
        plumbing("delete from d");
        plumbing("delete from e");
        Snapshot whole = pipeline.snapshot();
        pipeline.pass(61_000 * MILLIS);

        try (LentSnapshot minute = pipeline.controls.lendPeriod(whole.info().span())) {
            assertThat(minute.snapshot().endpoints().get(0).byStatement())
                    .flatExtracting(EndpointStatement::callSites)
                    .isNotEmpty()
                    .noneMatch(site -> site.contains(".plumbing("));
        }
    }

    private static List<String> pathOf(String... methods) {
        return new Frames(name -> false, List.of())
                        .pathOf(Arrays.stream(methods)
                                .map(method -> method.split("#", -1))
                                .map(parts -> new StackTraceElement(parts[0], parts[1], null, -1))
                                .toArray(StackTraceElement[]::new))
                        .stream()
                        .map(frame -> frame.replace("(Unknown Source)", ""))
                        .toList();
    }

    @Test
    void stackOfOnlyLibrariesAndFiltersShowsHowEachLibraryWasEntered() {
        assertThat(pathOf(
                        "org.postgresql.PgStatement#execute",
                        "org.hibernate.sql.Access#executeQuery",
                        "org.hibernate.collection.PersistentBag#size",
                        "com.fasterxml.jackson.CollectionSerializer#serialize",
                        "org.apache.catalina.ApplicationFilterChain#doFilter",
                        "com.acme.TraceFilter#doFilterInternal"))
                .containsExactly(
                        "org.hibernate.collection.PersistentBag.size",
                        "com.fasterxml.jackson.CollectionSerializer.serialize",
                        "org.apache.catalina.ApplicationFilterChain.doFilter",
                        "com.acme.TraceFilter.doFilterInternal");
        assertThat(pathOf(
                        "org.hibernate.Session#flush",
                        "com.acme.Reminders$$SpringCGLIB$$0#send",
                        "java.lang.Thread#run"))
                .containsExactly("com.acme.Reminders.send", "org.hibernate.Session.flush");
    }

    @Test
    void busyStatementsLeaveStacksForANewOne() {
        List<StandIn> busy = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            busy.add(pipeline.prepare("select c" + i));
        }
        for (int round = 0; round < 200; round++) {
            busy.forEach(statement -> pipeline.update(statement, 10 * MICROS, 1));
        }
        seldom(MICROS);
        assertThat(site("seldom").calls()).isOne();
    }

    private final class Dao {
        void run() {
            pipeline.update(shared, MICROS, 1);
        }
    }

    @Test
    void skipFramesHoldsForWhatIsAlreadyRecorded() {
        new Dao().run();
        Snapshot stored = pipeline.snapshot();
        assertThat(site("run").calls()).isOne();

        pipeline.set("skip_frames", Dao.class.getName());

        assertThat(site("skipFramesHoldsForWhatIsAlreadyRecorded").calls()).isOne();
        assertThat(CallSiteChooser.choose(stored, List.of(Dao.class.getName())).statements())
                .isEqualTo(pipeline.snapshot().statements());
    }

    @ParameterizedTest
    @CsvSource({
        "com.acme.Billing$$anonfun$1, false",
        "com.acme.Billing$$inlined$forEach$1, false",
        "org.springframework.samples.petclinic.Owner, false",
        "com.acme.Billing$$SpringCGLIB$$0, true",
        "org.springframework.cache.interceptor.CacheInterceptor, true",
        "org.postgresql.ds.PGPooledConnection$StatementHandler, true"
    })
    void closuresAreTheApplicationsAndProxiesAreNot(String className, boolean library) {
        assertThat(Frames.isLibrary(className + ".run(Billing.java:1)")).isEqualTo(library);
    }

    @Test
    void executionsThatAreRefusedAStackDoNotReadTheCpuClock() {
        AtomicInteger reads = new AtomicInteger();
        pipeline.clock.cpuClock = reads::incrementAndGet;
        pipeline.stalled = true;
        for (int table = 0; table < 5000; table++) {
            pipeline.update(pipeline.prepare("delete from t" + table), MICROS, 1);
        }
        assertThat(reads).as("twice for each stack that may wait unread").hasValue(2 * 768);
    }
}
