package io.jdbcstat.show.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.show.report.FlameGraph.Box;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlameGraphTest {
    private static final String FIND = "shop.Dao.find(Dao.java:7)";
    private static final String FILTER = "shop.Auth.check(Auth.java:3)";

    @Test
    void aMethodIsOneBoxWithItsLinesAndLambdas() {
        StatementStats a =
                row("select a", path(30, "shop.Cart.show(Cart.java:1)", "org.springframework.web.X.run(X.java:1)"));
        StatementStats b =
                row("select b", path(20, "shop.Cart.lambda$show$0(Cart.java:3)", "shop.Cart.show(Cart.java:2)"));

        Box root = graph(List.of(a, b), endpoint("GET /cart", 10, part(a, 30), part(b, 20)));

        assertThat(outline(root))
                .containsExactly("GET /cart 60", " shop.Cart.show 50", "  sql 30", "  sql 20", " Pool wait 10");
        assertThat(root.children.get(0).children.get(0).lines).containsOnlyKeys("Cart.java:1", "Cart.java:3");
    }

    @Test
    void endpointsThatShareALineKeepTheirMeasuredTimeAndNeverGetAnothersCallers() {
        StatementStats shared = row(
                "select a",
                path(10, FIND, "shop.Cart.show(Cart.java:2)", FILTER),
                path(45, FIND, "shop.Jobs.run(Jobs.java:2)", FILTER),
                path(45, FIND, "shop.Home.show(Home.java:2)", FILTER));
        StatementStats own = row("select b", path(1, "shop.Cart.show(Cart.java:1)", FILTER));

        Box root = graph(
                List.of(shared, own),
                endpoint("GET /cart", 0, part(shared, 59), part(own, 1)),
                endpoint("shop.Jobs#run", 0, part(shared, 26)),
                endpoint("GET /", 0, part(shared, 15)));

        assertThat(outline(root))
                .containsExactly(
                        "GET /cart 60",
                        " shop.Auth.check 60",
                        "  shop.Cart.show 60",
                        "   shop.Dao.find 59",
                        "    sql 59",
                        "   sql 1",
                        "shop.Jobs#run 26",
                        " shop.Jobs.run 26",
                        "  shop.Dao.find 26",
                        "   sql 26",
                        "GET / 15",
                        " shop.Dao.find 15",
                        "  sql 15");
    }

    @Test
    void aFileWithoutEndpointsHasMethodsOnTop() {
        assertThat(outline(graph(List.of(row("select a", path(5, FIND))))))
                .containsExactly("shop.Dao.find 5", " sql 5");
    }

    @Test
    void aFullTableGivesABoundedTreeWithAllTheTimeAndTheCostliestToTheBottom() {
        List<StatementStats> rows = IntStream.rangeClosed(1, 3000)
                .mapToObj(i -> row(
                        "select c" + i,
                        path(
                                i,
                                IntStream.range(0, 20)
                                        .mapToObj(depth -> "shop.C" + i + ".m" + depth + "(C.java:1)")
                                        .toArray(String[]::new))))
                .toList();

        Box root = graph(
                rows,
                rows.stream()
                        .map(row -> endpoint("GET /" + row.query(), 0, part(row, row.totalExecTime())))
                        .toArray(EndpointStats[]::new));

        assertThat(root.children.stream().mapToDouble(box -> box.ms).sum()).isCloseTo(3000 * 3001 / 2.0, within(1.0));
        assertThat(outline(root)).hasSizeLessThan(4400).contains(" ".repeat(21) + "sql 3000");
    }

    private static Box graph(List<StatementStats> rows, EndpointStats... endpoints) {
        Snapshot snapshot = SampleSnapshots.of().withStatements(rows).withEndpoints(List.of(endpoints));
        return new FlameGraph(snapshot).root;
    }

    private static List<String> outline(Box box) {
        List<String> lines = new ArrayList<>();
        for (Box child : box.children) {
            lines.add((child.statement == null ? child.name : "sql") + " " + Math.round(child.ms));
            outline(child).forEach(line -> lines.add(" " + line));
        }
        return lines;
    }

    private static CallPath path(double ms, String... frames) {
        return new CallPath(List.of(frames), 1, ms, 1);
    }

    private static StatementStats row(String query, CallPath... paths) {
        double ms = Stream.of(paths).mapToDouble(CallPath::totalExecTime).sum();
        return SampleSnapshots.row(query)
                .calls(1, ms)
                .build()
                .withCallers(List.of(new CallSite(paths[0].frames().get(0), 1, ms, 0, List.of(paths), 1)), List.of());
    }

    private static EndpointStatement part(StatementStats row, double ms) {
        return new EndpointStatement(row.key(), 1, 1, 1, ms, row.mainCallSite());
    }

    private static EndpointStats endpoint(String name, double waitMs, EndpointStatement... parts) {
        Totals totals = Totals.NONE
                .with(Figure.WAIT_TIME, waitMs)
                .with(
                        Figure.EXEC_TIME,
                        Stream.of(parts)
                                .mapToDouble(EndpointStatement::totalExecTime)
                                .sum());
        return new EndpointStats(
                name, "http", true, totals, 1, Distribution.NONE, List.of(parts), List.of(), SampleSnapshots.START);
    }
}
