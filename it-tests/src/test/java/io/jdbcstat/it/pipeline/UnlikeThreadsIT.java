package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.inThreads;
import static io.jdbcstat.it.pipeline.Work.print;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A pooled thread keeps a statement hot with one row a call, while short threads change a hundred with each. */
class UnlikeThreadsIT {
    @Test
    void shortPlatformThreadsAreCountedAndSampledLikeAnyOther() {
        assertTrueToTheProgram(Fork.of(Unlike.class, "platform"));
    }

    @Test
    void soAreVirtualThreads() {
        assertTrueToTheProgram(Fork.of(Unlike.class, "virtual").on(Jdk.atLeast(21)));
    }

    private static void assertTrueToTheProgram(Fork fork) {
        Outcome outcome = fork.agent().run().quietly();
        Entry row = outcome.snapshot().row("update hot");

        assertThat(row.calls()).isEqualTo(outcome.printedLong("calls")).isGreaterThan(row.count("samples"));
        assertThat(row.number("calls_error")).isZero();
        assertThat(row.count("rows")).isEqualTo(outcome.printedLong("rows"));
    }

    static final class Unlike {
        private static final int SHORT_THREADS = 4000;
        private static final Pattern COUNTS = Pattern.compile("\"calls\":([0-9]+),\"samples\":([0-9]+)");

        public static void main(String[] arguments) throws Exception {
            ThreadFactory threads = arguments[0].equals("virtual") ? virtualThreads() : Thread::new;
            LongAdder calls = new LongAdder();
            LongAdder rows = new LongAdder();
            PreparedStatement few = statementThatChanges(1);
            PreparedStatement many = statementThatChanges(100);
            AtomicBoolean done = new AtomicBoolean();
            inThreads(2, role -> {
                while (role == 0 && !done.get()) {
                    run(few, 100, calls, rows);
                }
                for (int i = 0; role == 1 && (i % SHORT_THREADS != 0 || i == 0 || !wasThinned()); i++) {
                    Thread request = threads.newThread(() -> run(many, 10, calls, rows));
                    request.start();
                    request.join();
                }
                done.set(true);
            });
            print("calls", calls);
            print("rows", rows);
        }

        /** On a busy machine the pooled thread may take a while to get fast enough for that. */
        static boolean wasThinned() throws Exception {
            Matcher counts = COUNTS.matcher(AgentBean.await().dumpJson());
            return counts.find() && !counts.group(1).equals(counts.group(2));
        }

        static PreparedStatement statementThatChanges(int rows) throws SQLException {
            return new StubDriver()
                    .onExecute(sql -> {
                        Work.spin(4000);
                        return rows;
                    })
                    .connect()
                    .prepareStatement("update hot set a = ?");
        }

        static void run(PreparedStatement statement, int times, LongAdder calls, LongAdder rows) {
            try {
                for (int i = 0; i < times; i++) {
                    rows.add(statement.executeUpdate());
                    calls.increment();
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        /** By reflection, since this compiles for Java 17. */
        static ThreadFactory virtualThreads() throws ReflectiveOperationException {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        }
    }
}
