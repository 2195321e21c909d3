package io.jdbcstat.show.text;

import static io.jdbcstat.stats.SampleSnapshots.endpoint;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Period;
import java.util.List;
import org.junit.jupiter.api.Test;

class EndpointTableTest {
    private static final StatementStats QUICK = row("select 1").calls(10, 1).build();
    private static final StatementStats SLOW = row("select 2").calls(10, 100).build();

    @Test
    void theEndpointWhoseStatementsHangComesFirst() {
        Snapshot snapshot = SampleSnapshots.of(QUICK, SLOW)
                .withEndpoints(
                        List.of(endpoint("GET /", "http", 10, SLOW), endpoint("POST /checkout", "http", 10, QUICK)));

        assertThat(table(snapshot, 100).get(1)).endsWith("GET /");
        StatementStats hanging =
                row("select 1").calls(10, 1).unfinished(120_000).build();
        List<String> blocked = table(
                snapshot.withEndpoints(List.of(
                                endpoint("GET /", "http", 10, SLOW), endpoint("POST /checkout", "http", 10, hanging)))
                        .withActivity(
                                List.of(Connections.executing(QUICK, 60_000), Connections.executing(QUICK, 60_000))),
                100);
        assertThat(blocked.get(1)).startsWith("9").endsWith("POST /checkout");
        assertThat(blocked.get(1).charAt(blocked.get(0).indexOf("now") + 2)).isEqualTo('2');
    }

    @Test
    void packagesGoBeforeAnyFigureDoes() {
        String name = "GET org.keycloak.services.resources.admin.GroupsResource#getGroups";
        Snapshot snapshot = SampleSnapshots.of(SLOW).withEndpoints(List.of(endpoint(name, "http", 10, SLOW)));

        assertThat(table(snapshot, 100).get(0)).contains("max", "p99");
        assertThat(table(snapshot, 100).get(1)).endsWith("GET GroupsResource#getGroups");
        assertThat(table(snapshot, 200).get(1)).endsWith(name);
    }

    private static List<String> table(Snapshot snapshot, int width) {
        Workload workload = Workload.of(Period.whole(snapshot));
        return EndpointTable.totals(
                workload, EndpointSort.TOTAL, Selection.ALL.endpoints(workload, EndpointSort.TOTAL), width);
    }
}
