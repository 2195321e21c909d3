package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.faults.Saboteur;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.SpringBootJar;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SpringBootIT {
    @Tag("wide")
    @OnEachJdk
    void fatJarWithHibernateIsCountedAndUnchanged(Jdk jdk) {
        Dump dump = Comparison.withAndWithoutAgent(library().on(jdk)).snapshot();
        assertLibrary(dump);
        assertThat(dump.row("insert into book").text("db")).startsWith("h2:mem:");
        assertThat(dump.row("where b1_0.title").list("call_sites").get(0).text("frame"))
                .startsWith("library.Library.main(");
    }

    @Test
    void atMostOneClassInAHundredReachesByteBuddy() {
        Outcome outcome = library()
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(WeaveCounter.class))
                .run()
                .quietly();
        assertLibrary(outcome.snapshot());
        assertThat(outcome.printedLong("woven")).isBetween(5L, outcome.printedLong("loaded") / 100);
    }

    private static Fork library() {
        return Fork.java("-jar", SpringBootJar.build(), "--logging.level.root=off", "--spring.main.banner-mode=off")
                .flags("-XX:TieredStopAtLevel=1");
    }

    private static void assertLibrary(Dump dump) {
        Comparison.assertRow(dump, "insert into book", 51, 50);
        Comparison.assertRow(dump, "where b1_0.title", 50, 50);
        Comparison.assertRow(dump, "count(*) from book", 1, 1);
        assertThat(dump.row("insert into book").count("errors")).isOne();
    }

    /** Counts the classes given to Byte Buddy, and those of the application: the JDK's and ours are left out. */
    public static final class WeaveCounter {
        public static void premain(String arguments, Instrumentation instrumentation) {
            AtomicLong woven = new AtomicLong();
            Saboteur.premain(arguments, instrumentation);
            Saboteur.before("record.instrument.Weaver", "weave", woven::incrementAndGet);
            Saboteur.before("record.instrument.entry.EntryWeaver", "weave", woven::incrementAndGet);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                long loaded = Stream.of(instrumentation.getAllLoadedClasses())
                        .filter(type -> !type.isArray() && !type.isHidden() && type.getClassLoader() != null)
                        .filter(type ->
                                type.getClassLoader().getClass().getName().startsWith("org.springframework."))
                        .count();
                System.out.println("woven=" + woven + "\nloaded=" + loaded);
            }));
        }
    }
}
