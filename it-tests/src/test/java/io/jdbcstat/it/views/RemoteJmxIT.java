package io.jdbcstat.it.views;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;

class RemoteJmxIT {
    private static final String NAME = "jdbcstat:type=Statements";

    @OnEachJdk
    void clientWithoutOurClassesReadsAndControls(Jdk jdk) {
        int port = Ports.free();
        String remote = "-Dcom.sun.management.jmxremote.";
        try (Running application = SqlConsole.start(SqlConsole.fork(7)
                .agent()
                .flags(remote + "port=" + port, remote + "host=127.0.0.1", "-Djava.rmi.server.hostname=127.0.0.1")
                .flags(remote + "authenticate=false", remote + "ssl=false")
                .on(jdk))) {
            Outcome client = Fork.of(Client.class, port).run().quietly();
            assertThat(client.printed("calls")).isEqualTo("7");
            assertThat(client.printedLong("pid")).isEqualTo(application.pid());
            assertThat(client.printed("refusal")).startsWith("java.lang.IllegalArgumentException: bad setting");
            assertThat(client.printed("rowsAfterReset")).isEqualTo("0");

            SqlConsole.run(application, 2);
            var dump = application.finish().quietly().snapshot();
            assertThat(dump.row(SqlConsole.QUERY).calls()).isEqualTo(2);
            assertThat(dump.info().text("sample_rate")).isEqualTo("1");
            assertThat(dump.info().text("label")).isEqualTo("remote");
        }
    }

    @Test
    void beanFollowsThePlatformServerButNoOther() {
        Outcome outcome = Fork.of(OwnServer.class).agent().run().quietly();
        assertThat(outcome.printed("serversBefore")).isEqualTo("1");
        assertThat(outcome.printed("inOwnServer")).isEqualTo("false");
    }

    /** Does what JConsole does: reads the description, then every attribute. */
    public static final class Client {
        @SuppressWarnings("BanJNDI") // The address is the test's own JVM.
        public static void main(String[] arguments) throws IOException, JMException {
            var url = new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + arguments[0] + "/jmxrmi");
            try (JMXConnector connector = JMXConnectorFactory.connect(url)) {
                MBeanServerConnection server = connector.getMBeanServerConnection();
                ObjectName name = new ObjectName(NAME);
                Wait.until("the bean is registered", () -> server.isRegistered(name));
                for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                    server.getAttribute(name, attribute.getName());
                }
                for (Object row : ((TabularData) server.getAttribute(name, "Statements")).values()) {
                    System.out.println("calls=" + ((CompositeData) row).get("calls"));
                }
                System.out.println("pid=" + ((CompositeData) server.getAttribute(name, "Info")).get("pid"));
                try {
                    server.setAttribute(name, new Attribute("Ignore", "("));
                } catch (RuntimeMBeanException e) {
                    System.out.println("refusal=" + e.getCause());
                }
                server.setAttribute(name, new Attribute("SampleRate", "1"));
                String text = String.class.getName();
                server.invoke(name, "set", new Object[] {"label", "remote"}, new String[] {text, text});
                server.invoke(name, "reset", null, null);
                System.out.println("rowsAfterReset=" + ((TabularData) server.getAttribute(name, "Statements")).size());
            }
        }
    }

    /** Uses no JDBC, and has an MBean server of its own for a while before it asks for the platform's. */
    public static final class OwnServer {
        public static void main(String[] arguments) throws JMException {
            MBeanServer own = MBeanServerFactory.createMBeanServer();
            Wait.millis(1500);
            System.out.println(
                    "serversBefore=" + MBeanServerFactory.findMBeanServer(null).size());
            ObjectName name = new ObjectName(NAME);
            MBeanServer platform = ManagementFactory.getPlatformMBeanServer();
            Wait.until("the bean is registered", () -> platform.isRegistered(name));
            System.out.println("inOwnServer=" + own.isRegistered(name));
        }
    }
}
