package io.jdbcstat.it.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.demo.Shop;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.testbed.Project;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void theShopsSixFaultsAreFoundAndItsGoodCodeIsLeftAlone() {
        Dump dump = Fork.of(Shop.class, 4)
                .libraries("h2", "HikariCP")
                .agent("config=" + Project.target().resolve("classes/io/jdbcstat/demo/jdbcstat.properties"))
                .run()
                .quietly()
                .snapshot();

        assertThat(dump.root().list("endpoints"))
                .filteredOn(endpoint -> endpoint.count("requests") > 0 && endpoint.count("statements") > 0)
                .map(endpoint -> endpoint.text("name").replace("io.jdbcstat.demo.", ""))
                .containsExactlyInAnyOrder(
                        "Shop#browse",
                        "Shop#buy",
                        "Accounts#orderHistory",
                        "Accounts#refund",
                        "Shop#runBackOffice",
                        "BackOffice#takeStock");
        assertThat(dump.root().list("endpoints").get(0).text("name")).isNotEqualTo("<none>");
        assertThat(dump.root().list("incidents"))
                .filteredOn(incident -> incident.text("kind").equals("blocked"))
                .flatMap(incident -> incident.list("holders"))
                .anyMatch(holder -> holder.text("endpoint").endsWith("#takeStock"));
        assertThat(dump.findings())
                // A starved machine can really leave any transaction idle.
                .filteredOn(finding -> !finding.text("kind").equals("idle_in_transaction")
                        || finding.query().contains("customer set")
                        || finding.query().contains("greatest"))
                .map(finding ->
                        finding.text("kind") + " " + finding.text("call_site").replaceAll("\\(.*", ""))
                .containsExactlyInAnyOrder(
                        "n_plus_one io.jdbcstat.demo.Accounts.orderHistory",
                        "idle_in_transaction io.jdbcstat.demo.Accounts.refund",
                        "idle_in_transaction io.jdbcstat.demo.BackOffice.takeStock",
                        "unbatched_writes io.jdbcstat.demo.BackOffice.restock",
                        "small_fetch_size io.jdbcstat.demo.BackOffice.exportPrices",
                        "literals_not_binds io.jdbcstat.demo.Catalogue.cheaperThan");
    }
}
