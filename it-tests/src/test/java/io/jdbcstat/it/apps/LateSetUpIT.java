package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an application chooses in {@code main} must still be open to choice. */
class LateSetUpIT {
    @OnEachJdk
    void logManagerAndServerBuilderAreTheApplications(Jdk jdk) {
        assertOwnClassesInForce(jdk, 700);
    }

    @Test
    @Tag("wide")
    void alsoAfterASlowStart() {
        assertOwnClassesInForce(Jdk.current(), 5000);
    }

    private static void assertOwnClassesInForce(Jdk jdk, int pauseMillis) {
        Outcome outcome = Fork.of(Late.class, pauseMillis)
                .libraries("h2")
                .on(jdk)
                .agent("sample_rate=1")
                .run()
                .quietly();
        assertThat(outcome.printed("manager")).isEqualTo(OwnManager.class.getName());
        assertThat(outcome.printed("builder")).isEqualTo("used");
        Comparison.assertOnlyLedger(outcome.snapshot(), 1);
    }

    public static final class OwnManager extends LogManager {}

    public static final class OwnBuilder extends MBeanServerBuilder {
        @Override
        public MBeanServer newMBeanServer(String domain, MBeanServer outer, MBeanServerDelegate delegate) {
            System.out.println("builder=used");
            return super.newMBeanServer(domain, outer, delegate);
        }
    }

    static final class Late {
        public static void main(String[] arguments) throws Exception {
            // Loading a driver is not yet using it.
            Class.forName("org.h2.jdbc.JdbcStatement");
            Wait.millis(Long.parseLong(arguments[0]));
            System.setProperty("java.util.logging.manager", OwnManager.class.getName());
            System.setProperty("javax.management.builder.initial", OwnBuilder.class.getName());
            Ledger.main(new String[] {"jdbc:h2:mem:ledger"});
            Wait.until("the bean appears unasked", Late::beanExists);
            System.out.println(
                    "manager=" + LogManager.getLogManager().getClass().getName());
        }

        /** Without creating the platform's server. */
        static boolean beanExists() throws MalformedObjectNameException {
            ObjectName name = new ObjectName("jdbcstat:type=Statements");
            return MBeanServerFactory.findMBeanServer(null).stream().anyMatch(server -> server.isRegistered(name));
        }
    }
}
