package io.jdbcstat.sql;

import static io.jdbcstat.sql.Dialect.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NormaliserTest {
    private static final String WITH_LISTS =
            "insert /*+ h */ into \"T\" values (1, E'a', -2.5), (?, $$b$$, null) /* c */ returning a in (1, 2);";

    private final Normaliser normaliser = new Normaliser();

    /** Stored snapshots hold these. If one has to change, so has {@link Normaliser#VERSION}. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ee57096815909c71 | ~~
            80797340d8b45770 | select 1
            3768b4dbee95e6ec | SELECT abalance FROM pgbench_accounts WHERE aid = 7
            cabd3e2f9a048bb0 | insert into t (a, b) values (1, now()), (2, now())
            3f6cd3068b4dfd6d | select /*+ h(1) */ "Ä", größe from t where a in (1, 2) order by 2
            """)
    void idsArePinned(String id, String sql) {
        assertThat("%016x".formatted(normaliser.fingerprint(sql, POSTGRESQL))).isEqualTo(id);
        assertThat(Normaliser.VERSION).isEqualTo(3);
    }

    @Test
    void similarTextsGetDifferentIdsWithEvenBits() {
        int count = 300_000;
        long[] ids = LongStream.range(0, count)
                .map(i -> normaliser.fingerprint("select c" + i % 500 + " from a_long_table_" + i / 500, POSTGRESQL))
                .toArray();
        assertThat(LongStream.of(ids).distinct().count()).isEqualTo(count);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            long mask = 1L << bit;
            long set = LongStream.of(ids).filter(id -> (id & mask) != 0).count();
            assertThat(set / (double) count).as("bit %d", bit).isBetween(0.495, 0.505);
        }
    }

    @Test
    void namesThatCollideInAnyPolynomialStayApart() {
        StringBuilder one = new StringBuilder();
        StringBuilder other = new StringBuilder();
        for (int i = 0; i < 2048; i++) {
            one.append(Integer.bitCount(i) % 2 == 0 ? 'x' : 'y');
            other.append(Integer.bitCount(i) % 2 == 0 ? 'y' : 'x');
        }
        assertThat(Invariants.check(one.toString(), POSTGRESQL).id())
                .isNotEqualTo(Invariants.check(other.toString(), POSTGRESQL).id());
    }

    @Test
    void textsThatDifferAfterTheCutStayApart() {
        String head = "select " + "a, ".repeat(5000);
        NormalisedSql one = Invariants.check(head + "b", POSTGRESQL);
        NormalisedSql other = Invariants.check(head + "c", POSTGRESQL);
        assertThat(one.text())
                .hasSize(Normaliser.MAX_TEXT_CHARS)
                .endsWith("... [cut]")
                .isEqualTo(other.text());
        assertThat(one.id()).isNotEqualTo(other.id());
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 1500, 20_000})
    void selectListIsCutBeforeTablesAndConditions(int columns) {
        String list = "t.some_column as x, f(a, b), ".repeat(columns) + "a is distinct from b";
        String sql = "select " + list + " from (select " + list + " from t where a in (1, 2)) t where b = 1 order by c";
        String text = Invariants.check(sql, POSTGRESQL).text();
        assertThat(text)
                .startsWith("select t.some_column as x, f(a, b), t.some_column")
                .containsPattern("(x|\\)), \\.\\.\\. \\[cut] from \\(select t")
                .endsWith(", ... [cut] from t where a in (...)) t where b = ? order by c");
        assertThat(Normaliser.isCut(text)).isTrue();
    }

    @Test
    void aListIsCutNoMoreThanNeeded() {
        String text = Invariants.check(
                        "select " + "x, ".repeat(1400) + "y from t where a in (select b from u)", POSTGRESQL)
                .text();
        assertThat(text)
                .endsWith("x, ... [cut] from t where a in (select b from u)")
                .hasSizeGreaterThan(4080);
    }

    @Test
    void longChainsFoldIntoAWholeText() {
        String sql = "select a from t where " + "(b = 1 and c in (1, 2)) or ".repeat(20_000) + "d order by e";
        assertThat(Invariants.check(sql, POSTGRESQL).text())
                .isEqualTo("select a from t where (b = ? and c in (...)) or ... or d order by e");
    }

    @Test
    void chainsFoldAgainAfterBracketsTooDeepToFollow() {
        String deep = "(".repeat(200) + "a or a" + ")".repeat(200);
        assertThat(Invariants.check(deep + " or b or b", POSTGRESQL).text()).isEqualTo(deep + " or b or ...");
    }

    @Test
    void anInstanceKeepsAFewKilobytesAtMost() {
        String rows = "values (" + "date 1, ".repeat(100) + "1), (" + "1, date 1, ".repeat(100) + "1);";
        String sql = rows + "a in (b or c and (".repeat(1000);
        normaliser.fingerprint(sql, POSTGRESQL);
        assertThat(allocatedBy(() -> new Normaliser().fingerprint(sql, POSTGRESQL)))
                .isLessThan(9000);
    }

    @Test
    void textOfExactlyTheLimitIsWhole() {
        String name = "x".repeat(Normaliser.MAX_TEXT_CHARS);
        assertThat(normaliser.normalise(name, POSTGRESQL).text()).isEqualTo(name);
        assertThat(normaliser.normalise(name + ",", POSTGRESQL).text()).endsWith("[cut]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"", "\"a"})
    void cutLeavesSurrogatePairsWhole(String start) {
        assertThat(normaliser
                        .normalise(start + "🙂".repeat(3000) + "\"", POSTGRESQL)
                        .text())
                .endsWith("🙂... [cut]");
    }

    @Test
    void textAfterALongFoldedListIsShown() {
        String sql = "select a where b in (" + "1, ".repeat(50_000) + "1) and c";
        assertThat(Invariants.check(sql, POSTGRESQL).text()).isEqualTo("select a where b in (...) and c");
    }

    @Test
    void literalsHashTellsValuesFromMarkers() {
        assertThat(literalsHash("select a from t where b in (?, $1, :c) and d is null order by 1"))
                .isZero();
        assertThat(literalsHash("alter user u password 'x'")).isZero();
        assertThat(List.of("1, 2", "2, 1", "1, -2", "1, '2'", "1, 2.0", "1, true", "1, false", "0, ?").stream()
                        .map(values -> literalsHash("select f(" + values + ")")))
                .doesNotHaveDuplicates()
                .doesNotContain(0);
        assertThat(literalsHash("select 1,'a'")).isEqualTo(literalsHash("SELECT /* c */ 1 , 'a';"));
    }

    @Test
    void fingerprintAllocatesNothing() {
        Runnable work = () -> {
            for (int i = 0; i < 1000; i++) {
                normaliser.fingerprint("select a from t where b = 1", POSTGRESQL);
                normaliser.fingerprint(WITH_LISTS, POSTGRESQL);
                normaliser.fingerprint("select \"t_1234567\" from alias_1 where (a or a); close c", POSTGRESQL);
                normaliser.fingerprint("alter user u identified by x, 'y", Dialect.UNKNOWN);
            }
        };
        work.run();
        // Less than a byte a call: the JVM itself allocates a little when it recompiles a method.
        assertThat(allocatedBy(work)).isLessThan(3000);
    }

    @Test
    void anInstanceIsSmall() {
        List<Normaliser> kept = new ArrayList<>(1000);
        long bytes = allocatedBy(() -> {
            for (int i = 0; i < 1000; i++) {
                kept.add(new Normaliser());
            }
        });
        assertThat(bytes / kept.size()).isLessThan(400);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keepsNoText(boolean withText) {
        WeakReference<String> text = read(withText);
        Assertions.assertTimeoutPreemptively(Duration.ofSeconds(60), () -> {
            while (text.get() != null && !Thread.currentThread().isInterrupted()) {
                System.gc();
            }
        });
        assertThat(normaliser.literalsHash()).as("the instance is still in use").isNotZero();
    }

    @Test
    void worksAfterTheStackOverflowedInMidCall() throws Exception {
        NormalisedSql expected = normaliser.normalise(WITH_LISTS, POSTGRESQL);
        List<Object> results = new ArrayList<>(100_000);
        Thread thread = new Thread(null, () -> normaliseAtEveryDepth(results), "overflowing", 256 * 1024);
        thread.start();
        thread.join();
        assertThat(results).hasAtLeastOneElementOfType(StackOverflowError.class);
        assertThat(results).filteredOn(NormalisedSql.class::isInstance).containsOnly(expected);
    }

    /** Runs out of stack, then normalises on the way back, with a little more room each time. */
    @SuppressWarnings("InfiniteRecursion") // the overflow is the point
    private void normaliseAtEveryDepth(List<Object> results) {
        try {
            normaliseAtEveryDepth(results);
        } catch (StackOverflowError deepest) {
            // From here on the calls unwind.
        }
        try {
            results.add(normaliser.normalise(WITH_LISTS, POSTGRESQL));
        } catch (StackOverflowError inMidCall) {
            results.add(inMidCall);
        }
    }

    private WeakReference<String> read(boolean withText) {
        String sql = WITH_LISTS + System.nanoTime();
        if (withText) {
            normaliser.normalise(sql, POSTGRESQL);
        } else {
            normaliser.fingerprint(sql, POSTGRESQL);
        }
        return new WeakReference<>(sql);
    }

    private int literalsHash(String sql) {
        normaliser.fingerprint(sql, POSTGRESQL);
        return normaliser.literalsHash();
    }

    static long allocatedBy(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
