package io.jdbcstat.show.text;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.SampleSnapshots.endpoint;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.Snapshots;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which statement a diff names under an endpoint, where the endpoint's own statements were not kept, or sampled. */
class ChattierMinutesTest {
    private static final Duration LAST = Duration.ofSeconds(30);

    /** Each request sends one "select session", and "select item" so many times. */
    private record Load(String name, int requests, int items) {
        EndpointStats stats() {
            return endpoint(name, "http", requests, session(requests), item(requests * items));
        }
    }

    @Test
    void aStatementThatABusierEndpointAlsoSendsIsNamedUnderTheChattierOne() {
        Snapshot jvm = twoMinutes(
                List.of(new Load("GET /cart", 100, 2), new Load("GET /home", 1000, 3)),
                List.of(new Load("GET /cart", 100, 12), new Load("GET /home", 4000, 3)));

        assertThat(ofLastMinute(jvm))
                .containsPattern("chattier +GET /cart\n +~2 -> ~12 a request: select item\n"
                        + ".* more traffic +GET /home\n~ a request: worked out");
    }

    @Test
    void twoEndpointsThatGrewByOneStatementEachHaveTheirOwnPart() {
        Snapshot jvm = twoMinutes(
                List.of(new Load("GET /cart", 100, 1), new Load("GET /home", 500, 2)),
                List.of(new Load("GET /cart", 100, 10), new Load("GET /home", 500, 30)));

        assertThat(ofLastMinute(jvm))
                .containsPattern("GET /cart\n +~1 -> ~10 a request: select item\n")
                .containsPattern("GET /home\n +~2 -> ~30 a request: select item\n")
                .doesNotContain("a request: select session");
    }

    @Test
    void workedOutCallsThatDoNotAddUpToTheChangeAreNotNamed() {
        List<Load> first = List.of(new Load("GET /cart", 1000, 2), new Load("GET /home", 1000, 2));
        List<Load> second = List.of(new Load("GET /cart", 1000, 4), new Load("GET /home", 1000, 30));
        Snapshot jvm = twoMinutes(first, second);
        // One large cart, so that the most in a request no longer tells whose the surplus is.
        List<EndpointStats> uneven = jvm.endpoints().stream()
                .map(one -> one.withDetails(
                        one.byStatement().stream()
                                .map(part -> new EndpointStatement(part.key(), part.calls(), 50, 0, 1, null))
                                .toList(),
                        List.of()))
                .toList();

        assertThat(ofLastMinute(jvm.withEndpoints(uneven)))
                .containsPattern("GET /cart\n +which statements it sent was not kept")
                .containsPattern("GET /home\n +~1 -> ~31 a request: select item");
    }

    @Test
    void aPeriodThatDoesNotTellTheStatementsSaysSo() {
        Snapshot before = minute(List.of(new Load("GET /cart", 100, 2)));
        Snapshot jvm = twoMinutes(List.of(new Load("GET /cart", 100, 12)), List.of(new Load("GET /cart", 100, 12)));

        assertThat(text(Period.whole(before), Period.whole(Cut.of(jvm, Span.ALWAYS))))
                .containsPattern("chattier +GET /cart\n +which statements it sent was not kept")
                .doesNotContain("a request: ");
    }

    @Test
    void sampledCallsAreFittedToTheCountInADiffAndInTheTableOfStatements() {
        Snapshot before = minute(List.of(new Load("GET /cart", 1000, 2)));
        Snapshot after = minute(List.of(new Load("GET /cart", 1000, 12)));
        EndpointStats cart = after.endpoints().get(0);
        List<EndpointStatement> tooFew = cart.byStatement().stream()
                .map(part -> new EndpointStatement(part.key(), 0.75 * part.calls(), part.maxCalls(), 0, 1, null))
                .toList();
        Period sampled = Period.whole(
                after.withEndpoints(List.of(cart.withDetails(tooFew, List.of()).as(cart.name(), cart.kind(), false))));

        assertThat(text(Period.whole(before), sampled)).contains("~2 -> ~12 a request: select item");
        assertThat(StatementTable.totals(Workload.of(sampled), Selection.ALL.withEndpoint("cart"), sampled.rows(), 100))
                .anyMatch(line -> line.matches(".* ~12 +select item"));
    }

    private static String ofLastMinute(Snapshot jvm) {
        return text(Period.beforeLast(jvm, LAST), Period.last(jvm, LAST));
    }

    private static String text(Period before, Period after) {
        Page page = new Page(100);
        DiffText.add(page, Diff.of(before, after), Selection.ALL);
        return String.join("\n", page.lines());
    }

    private static Snapshot twoMinutes(List<Load> first, List<Load> second) {
        Snapshot sum = Snapshots.merge(Integer.MAX_VALUE, minute(first), minute(second));
        return Snapshots.jvm("a", 119)
                .withStatements(sum.statements())
                .withEndpoints(sum.endpoints())
                .withWindows(List.of(window(0, minute(first)), window(60, minute(second))));
    }

    private static Snapshot minute(List<Load> loads) {
        return Snapshots.jvm(
                        "a",
                        60,
                        session(loads.stream().mapToInt(Load::requests).sum()),
                        item(loads.stream()
                                .mapToInt(load -> load.requests * load.items)
                                .sum()))
                .withEndpoints(loads.stream().map(Load::stats).toList());
    }

    private static Window window(int second, Snapshot minute) {
        return new Window(
                START.plusSeconds(second),
                60_000,
                minute.statements().stream()
                        .map(row -> new WindowRow(row.key(), row.totals(), null))
                        .toList(),
                minute.endpoints().stream()
                        .map(one -> new WindowEndpoint(one.name(), one.totals(), null))
                        .toList());
    }

    private static StatementStats session(int calls) {
        return row("select session").calls(calls, 1).build();
    }

    private static StatementStats item(int calls) {
        return row("select item").calls(calls, 1).build();
    }
}
