package io.jdbcstat.cli;

import static io.jdbcstat.stats.SampleSnapshots.endpoint;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Snapshots;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code dump}, {@code endpoints} and {@code diff} say of a snapshot. */
class ViewsTest {
    private static final String ITEMS = "select * from item where order_id = ?";

    private Commands cli;

    @BeforeEach
    void writeShop(@TempDir Path folder) throws IOException {
        cli = new Commands(folder);
        cli.write("shop", SampleSnapshots.shop());
    }

    @Test
    void dumpOpensWithAFewRowsAndTheRestIsOneOptionAway() throws IOException {
        cli.write("large", SampleSnapshots.large(40));

        assertThat(cli.ok("dump @large.json"))
                .contains("Statements by total (8 of 40)", "Endpoints", "Findings", "--all")
                .doesNotContain("Drivers", "Transactions");
        assertThat(cli.ok("dump @large.json --all"))
                .contains("Drivers", "Transactions")
                .containsOnlyOnce("table_39 ");
        assertThat(cli.ok("dump @large.json --format csv")).hasLineCount(41);
    }

    @Test
    void jsonIsTheWholeSnapshot() throws IOException {
        Snapshot shop = Source.read(cli.folder().resolve("shop.json").toString());

        assertThat(json("dump @shop.json"))
                .usingRecursiveComparison()
                .ignoringCollectionOrder()
                .isEqualTo(shop);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dump @cures.json",
                "dump @cures.json --all",
                "dump @cures.json --detail",
                "endpoints @cures.json --detail"
            })
    void aCureStandsOnce(String command) throws IOException {
        Snapshot shop = SampleSnapshots.shop();
        Finding one = shop.findings().get(0);
        StatementStats update = shop.statements().get(1);
        Finding another = new Finding(
                one.kind(),
                update.key(),
                update.query(),
                null,
                "Again",
                one.cure(),
                null,
                Map.of(),
                "POST /checkout",
                1,
                5,
                null,
                List.of());
        cli.write("cures", shop.withFindings(List.of(one, another)));

        assertThat(cli.ok(command))
                .contains(
                        "n_plus_one in GET /orders/{id}: 1200 times, 14.4s in all, last 1s ago",
                        "n_plus_one in POST /checkout: once, 5ms in all")
                .containsOnlyOnce(one.cure());
    }

    @ParameterizedTest
    @ValueSource(strings = {"AuthFilter", "shopcontroller#handle", "OrderService.list:42"})
    void theFilterFindsAnyFrameOfStatementsAndFindings(String filter) {
        assertThat(cli.ok("dump @shop.json --filter", filter))
                .contains(ITEMS, "n_plus_one")
                .doesNotContain("insert into audit");
    }

    @Test
    void theFilterLeavesOutTheFindingsOfOtherCode() {
        assertThat(cli.ok("dump @shop.json --filter Checkout.pay"))
                .contains("update stock")
                .doesNotContain("n_plus_one");
        assertThat(cli.ok("dump @shop.json --filter nowhere")).contains("No statement matches. Of 5, 2 had no stack");
    }

    @Test
    void aDetailHasEndpointsSamplesAndStacks() {
        assertThat(cli.ok("dump @shop.json --filter item --detail"))
                .containsPattern("Endpoints\n.*\n *100% +100% +40 +40  GET /orders/\\{id}")
                .containsPattern("samples  frame\n *100% +100% +\\d+  com.shop.OrderService.list")
                .contains("calls    48000;", "    at com.shop.web.AuthFilter.doFilter(AuthFilter.java:58)");
    }

    @Test
    void aDetailKeepsToItsPeriod() {
        assertThat(cli.ok("dump @shop.json --filter item --detail --last 5m"))
                .contains("In 5min from", "calls    16000;", "Call sites (estimates), since")
                .doesNotContain("48000");
    }

    @Test
    void skipFramesMovesTheCallSiteOutwards() {
        for (String command : List.of("dump @shop.json --filter item", "endpoints @shop.json --endpoint orders")) {
            assertThat(cli.ok(command + " --skip-frames com.acme,com.shop.OrderService"))
                    .containsPattern("[0-9a-f]{16}  at com.shop.web.ShopController.handle");
        }
    }

    @Test
    void endpointsSplitTheTimeOfARequest() {
        assertThat(cli.ok("endpoints @shop.json"))
                .containsPattern("share +reqs sql/req +max +mean +p99 err now wait exec fetch commit rest  endpoint")
                .containsPattern("1200 +40 +40 +22ms .* 0 +1 +2% +55% +~14% +7% +23%  GET /orders/\\{id}");
        assertThat(cli.ok("endpoints @shop.json --last 5m")).containsPattern(" 400 +40 +22ms .*GET /orders");
    }

    @Test
    void oneEndpointShowsItsStatementsAndAnExample() {
        assertThat(cli.ok("endpoints @shop.json --endpoint", "get /orders/{id}"))
                .contains(
                        "pool wait 500us, execute 12ms, fetch ~3ms, commit 1.5ms, the rest 5ms", "OrderService.java:42")
                .containsPattern(
                        "Slowest request: .*40 statements.*\nstart.*\n.*before the first.*\n +1ms +40 +12ms +120 .*from item")
                .doesNotContain("update stock");
    }

    @Test
    void endpointsAreThereForPrograms() {
        assertThat(cli.ok("endpoints @shop.json --format json --endpoint orders"))
                .contains(
                        "\"requests\":1200,\"statements\":48000,\"max_statements\":40",
                        "\"query\":\"" + ITEMS,
                        "\"steps\":[{")
                .doesNotContain("checkout");
        assertThat(cli.ok("endpoints @shop.json --format csv --last 5m --sort statements")
                        .lines())
                .hasSize(4)
                .element(2)
                .asString()
                .startsWith("GET /orders/{id},http,true,400,16000,");
    }

    @Test
    void endpointNarrowsADump() throws IOException {
        assertThat(cli.ok("dump @shop.json --endpoint checkout"))
                .contains("update stock", "/req")
                .doesNotContain("n_plus_one", "  GET /orders");
        Snapshot part = json("dump @shop.json --endpoint orders");
        assertThat(part.statements()).extracting(StatementStats::query).containsExactly(ITEMS);
        assertThat(part.endpoints()).extracting(EndpointStats::name).containsExactly("GET /orders/{id}");
        assertThat(part.findings()).hasSize(1);
    }

    @Test
    void diffTellsMoreTrafficFromChattierCode() throws IOException {
        cli.write("v1", site("a", 1000, 2, 1000));
        cli.write("v2", site("b", 1000, 12, 3000));

        assertThat(cli.ok("diff @v1.json @v2.json"))
                .containsPattern("16.7 +12 \\+500% .* chattier +GET /cart\n +2 -> 12 a request: select cart")
                .containsPattern("50 \\+200% +1 .* more traffic +GET /home");
        assertThat(cli.ok("diff @v1.json @v2.json --format json"))
                .contains("\"statements_per_request_after\":12,", "\"changes\":[\"more_traffic\"]");
        Commands.Result gate = cli.run("diff @v1.json @v2.json --fail-on statements=50%");
        assertThat(gate.status()).isEqualTo(1);
        assertThat(gate.err()).hasLineCount(1).contains("statements +500% in each request of GET /cart");
    }

    @Test
    void diffListsAChangeAboveNoiseThatAddsMoreTime() throws IOException {
        cli.write(
                "v1",
                Snapshots.jvm(
                        "a",
                        60,
                        row("select noisy").calls(1000, 50).build(),
                        row("select faster").calls(1000, 2).build()));
        cli.write(
                "v2",
                Snapshots.jvm(
                        "b",
                        60,
                        row("select noisy").calls(1000, 51).build(),
                        row("select faster").calls(1000, 1).build()));

        assertThat(cli.ok("diff @v1.json @v2.json")).containsSubsequence("select faster", "select noisy");
        assertThat(cli.ok("diff @v1.json @v2.json --limit 1"))
                .contains("select faster")
                .doesNotContain("select noisy");
    }

    @Test
    void topAddsUpSeveralSources() throws IOException {
        cli.write("v1", site("calm", 1000, 2, 1000));
        cli.write("v2", site("chatty", 1000, 12, 1000));

        assertThat(cli.ok("top @v1.json @v2.json --endpoint cart"))
                .contains("2 JVMs", "267 calls/s")
                .containsPattern(" 233 .* 7 .*select cart")
                .doesNotContain("select home");
    }

    @Test
    void aMergedFileShowsWhichJvmIsChatty() throws IOException {
        cli.write("v1", site("calm", 1000, 2, 1000));
        cli.write("v2", site("chatty", 1000, 12, 1000));
        cli.ok("merge @v1.json @v2.json -o @fleet.json");

        assertThat(cli.ok("dump @fleet.json"))
                .contains("2 JVMs", "Observed 60s", "267 calls/s")
                .containsPattern("JVM\n.* 6.5 .*chatty\n.* 1.5 .*calm");
        assertThat(cli.ok("dump @fleet.json --filter cart --detail"))
                .containsPattern("JVM\n.* 200 .*chatty\n.* 33.3 .*calm");
    }

    private Snapshot json(String command) throws IOException {
        return SnapshotJson.read(
                Files.writeString(cli.folder().resolve("out.json"), cli.ok(command + " --format json")));
    }

    private static Snapshot site(String host, int carts, int statementsPerCart, int homes) {
        StatementStats cart =
                row("select cart").calls(carts * statementsPerCart, 1).build();
        StatementStats home = row("select home").calls(homes, 1).build();
        return Snapshots.jvm(host, 60, cart, home)
                .withEndpoints(List.of(
                        endpoint("GET /cart", "http", carts, cart), endpoint("GET /home", "http", homes, home)));
    }
}
