package io.jdbcstat.publish.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.common.settings.Track;
import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.Attribute;
import javax.management.AttributeNotFoundException;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class StatementsBeanTest {
    /** What a user might declare, knowing only the documentation. */
    public interface ClientMXBean {
        String getSampleRate();

        void setSampleRate(String rate);

        boolean isTrackPlanning();

        void setTrackPlanning(boolean on);

        String dumpJson();

        String dumpText();

        String dumpActivityJson(boolean withStacks);

        void reset();

        void resetStatement(String queryid);

        void resetMinMax();

        void set(String name, String value);
    }

    private final FakeControls controls = new FakeControls("", SampleSnapshots.shop());
    private final CapturedLog captured = new CapturedLog();
    private final MBeanServer server = MBeanServerFactory.newMBeanServer();
    private ObjectName name;
    private ClientMXBean client;

    @BeforeEach
    void register() throws JMException {
        name = new ObjectName(JmxPublisher.OBJECT_NAME);
        server.registerMBean(new StatementsBean(controls, captured.log()), name);
        client = JMX.newMXBeanProxy(server, name, ClientMXBean.class);
    }

    @Test
    void statementsAreIndexedByTheirKeyAlone() throws JMException {
        StatementStats update = controls.snapshot.statements().get(1);
        TabularData table = (TabularData) server.getAttribute(name, "Statements");
        assertThat(table.getTabularType().getIndexNames()).containsExactly("queryid", "db", "user", "toplevel");
        assertThat(table.size()).isEqualTo(5);
        CompositeData row = table.get(new Object[] {update.key().hexId(), SampleSnapshots.DB, "shop", true});
        assertThat(row.getAll(new String[] {"query", "calls", "total_exec_time", "exact", "total_cpu_time"}))
                .containsExactly(update.query(), 1200L, 25_200.0, true, null);
        assertThat(((TabularData) row.get("errors_by_sqlstate"))
                        .get(new Object[] {"40001"})
                        .get("value"))
                .isEqualTo(7L);
        assertThat(((CompositeData[]) row.get("call_sites"))[0].get("frame"))
                .asString()
                .contains("Checkout.pay");
    }

    @Test
    void endpointsAreIndexedByName() throws JMException {
        CompositeData page =
                ((TabularData) server.getAttribute(name, "Endpoints")).get(new Object[] {"GET /orders/{id}"});

        assertThat(page.getAll(new String[] {"kind", "requests", "statements", "max_statements", "total_wait_time"}))
                .containsExactly("http", 1200L, 48_000L, 40L, 600.0);
        assertThat(((CompositeData[]) page.get("by_statement"))[0].get("max_calls"))
                .isEqualTo(40L);
    }

    @Test
    void noIndexHoldsANullAndAnUnknownUserStaysApartFromAnEmptyOne() throws JMException {
        controls.snapshot = SampleSnapshots.of(
                SampleSnapshots.row("a")
                        .key(new StatementKey(2, "sqlite:a", null, true))
                        .build(),
                SampleSnapshots.row("b")
                        .key(new StatementKey(3, "h2:b", null, true))
                        .build(),
                SampleSnapshots.row("b")
                        .key(new StatementKey(3, "h2:b", "", true))
                        .build());
        TabularData table = (TabularData) server.getAttribute(name, "Statements");

        assertThat(table.values().stream().map(row -> (String) ((CompositeData) row).get("user")))
                .containsExactly("", "<unknown>", "");
        assertThat(table.get(new Object[] {"0000000000000002", "sqlite:a", "", true})
                        .get("query"))
                .isEqualTo("a");
    }

    @Test
    void allAttributesHaveTheirDeclaredOpenTypeAndShareOneSnapshot() throws JMException {
        client.set("label", "a");
        client.set("ignore", "b");
        AtomicInteger snapshots = new AtomicInteger();
        controls.beforeSnapshot = snapshots::incrementAndGet;
        MBeanAttributeInfo[] declared = server.getMBeanInfo(name).getAttributes();
        var values = server.getAttributes(name, attributeNames()).asList();
        assertThat(values).hasSameSizeAs(declared);
        for (int i = 0; i < declared.length; i++) {
            OpenType<?> type = (OpenType<?>) declared[i].getDescriptor().getFieldValue("openType");
            assertThat(type.isValue(values.get(i).getValue()))
                    .as(declared[i].getName())
                    .isTrue();
        }
        assertThat(snapshots).hasValue(1);
    }

    @Test
    void settingsChange() throws JMException {
        client.setSampleRate("0.250");
        client.setTrackPlanning(true);
        client.set("Track", "ALL");
        server.setAttribute(name, new Attribute("SlowMs", 2.5));
        assertThat(client.getSampleRate()).isEqualTo("0.25");
        assertThat(client.isTrackPlanning()).isTrue();
        assertThat(controls.settings().track()).isEqualTo(Track.ALL);
        assertThat(controls.settings().slowMs()).isEqualTo(2.5);
    }

    @Test
    void everyChangeableSettingIsAnAttribute() throws JMException {
        assertThat(Attributes.all().stream().map(Attributes.Definition::option).filter(Objects::nonNull))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Option.values())
                        .filter(Option::changeable)
                        .toList());
    }

    @Test
    void operationsReachThePipeline() {
        client.reset();
        client.resetStatement(" FFFFFFFFFFFFFFFE ");
        client.resetMinMax();
        assertThat(controls.commands).containsExactly("reset", "reset -2", "resetMinMax");
        assertThat(client.dumpJson()).isEqualTo(SampleSnapshots.toJson(controls.snapshot));
        assertThat(client.dumpText()).contains("update stock");
        controls.snapshot = SampleSnapshots.of();
        assertThat(client.dumpActivityJson(true)).contains("ShopController.handle");
        assertThat(client.dumpActivityJson(false)).doesNotContain("ShopController.handle");
    }

    @Test
    void mistakesAreRefusedAndChangeNothing() {
        assertThatThrownBy(() -> client.setSampleRate("7")).hasMessageContaining("sample_rate=7: must be auto or");
        assertThatThrownBy(() -> client.resetStatement("12")).hasMessageContaining("must be 16 hex digits");
        assertThatThrownBy(() -> server.setAttribute(name, new Attribute("Track", 1)))
                .isInstanceOf(InvalidAttributeValueException.class);
        assertThatThrownBy(() -> server.setAttribute(name, new Attribute("Info", "")))
                .isInstanceOf(AttributeNotFoundException.class);
        assertThatThrownBy(() -> server.invoke(name, "set", new Object[] {"label"}, null))
                .isInstanceOf(ReflectionException.class);
        assertThat(client.getSampleRate()).isEqualTo("auto");
        assertThat(controls.commands).isEmpty();
    }

    @Test
    void stalledAggregatorCostsOneTimeoutAndGivesItsReason() throws JMException {
        AtomicInteger timeouts = new AtomicInteger();
        controls.beforeSnapshot = () -> {
            timeouts.incrementAndGet();
            throw new IllegalStateException("no answer", new Exception());
        };
        assertThat(server.getAttributes(name, attributeNames()).asList())
                .extracting(Attribute::getName)
                .contains("Activity", "SampleRate")
                .doesNotContain("Statements", "Info");
        assertThat(timeouts).hasValue(1);
        assertThatThrownBy(client::dumpJson).hasMessage("no answer").hasNoCause();
    }

    @Test
    void ourOwnFaultCrossesAsAJdkException() {
        controls.beforeSnapshot = () -> Map.of().put("secret", "");
        assertThatThrownBy(client::dumpText)
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasNoCause();
        assertThat(captured.log().errors()).isEqualTo(1);
    }

    @Test
    void manualNamesEveryAttributeAndOperation() throws IOException, JMException {
        String page = Files.readString(Path.of("../docs/jmx.md"));
        for (String attribute : attributeNames()) {
            assertThat(page).containsPattern("(?m)^\\| [^|]*`" + attribute + "`");
        }
        for (MBeanOperationInfo operation : server.getMBeanInfo(name).getOperations()) {
            assertThat(page).contains(" " + operation.getName() + "(");
        }
    }

    private String[] attributeNames() throws JMException {
        return Arrays.stream(server.getMBeanInfo(name).getAttributes())
                .map(MBeanAttributeInfo::getName)
                .toArray(String[]::new);
    }
}
