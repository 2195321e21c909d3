package io.jdbcstat.it.server;

import static io.jdbcstat.it.server.AdviceIT.idOf;
import static io.jdbcstat.it.server.Release.cli;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.PgBouncer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An application whose role, row security and search path are not those of the role that monitors it. */
class RolesAndPathsIT {
    private static final String SECURED = "select id from invoice where id = ? # 7";
    private static final String NAMESAKE = "select id from orders where customer = ? # 7";
    private static final String TYPED_LIST =
            "select normalize(tenant, nfc) from invoice where id > +0 and id in (cast(? as bigint), cast(? as bigint)) # 1 # 2";
    private static final String MEMBER = "trusted_monitor";

    private static Database shop;
    private static Path snapshot;

    @BeforeAll
    static void runTheApplication() {
        shop = Release.NEWEST.newDatabase();
        List.of("tenant", "tenant_login", MEMBER).forEach(role -> Release.createRole(shop, role));
        shop.execute("""
                grant tenant to tenant_login;
                grant tenant, pg_monitor to trusted_monitor;
                create schema tenant authorization tenant;
                create schema archive;
                create table invoice as select i::bigint as id, 'tenant' as tenant from generate_series(1, 20000) i;
                alter table invoice enable row level security;
                create policy own on invoice to tenant using (tenant = current_user);
                create table public.orders as select i as id, i::bigint as customer from generate_series(1, 20000) i;
                create table tenant.orders as table public.orders;
                create table archive.orders as table public.orders;
                create index on public.orders (customer);
                grant select on all tables in schema public, tenant to tenant;
                grant usage on schema archive to monitor;
                grant select on all tables in schema public, archive to monitor;
                analyze""");
        snapshot = Sender.send(
                shop.url().replace(Database.USER, "tenant_login"),
                "postgresql",
                List.of("set role tenant", SECURED, NAMESAKE, TYPED_LIST));
    }

    @Test
    void statementsMatchAfterSetRoleAndWithTypedLists() {
        Dump dump = Dump.parse(
                cli(shop, "dump", snapshot, "--format", "json").run().quietly().stdout());

        assertThat(dump.rows("select"))
                .hasSize(3)
                .allMatch(row -> row.object("server").calls() == Sender.ROUNDS);
    }

    @Test
    void whatCanChangeThePlanIsSaidFirstAndNothingIsAdvised() {
        assertThat(explain(Release.monitorUrl(shop), SECURED))
                .startsWith("Row security on public.invoice")
                .doesNotContain("Advice");
        assertThat(explain(Release.monitorUrl(shop), NAMESAKE))
                .startsWith("This is the plan of another table")
                .contains("tenant.orders")
                .doesNotContain("Advice");
    }

    @Test
    void aMemberOfTheApplicationsRoleGetsItsPlans() {
        String url = shop.bareUrl() + "?user=" + MEMBER;

        assertThat(explain(url, SECURED)).contains("made as tenant", "CURRENT_USER", "ON public.invoice (id");
        assertThat(explain(url, NAMESAKE))
                .startsWith("The search path decides")
                .contains("ON tenant.orders (customer);");
    }

    @Test
    @Tag("wide")
    void aGivenSearchPathPassesAPooler() throws Exception {
        Installed.program(PgBouncer.PROGRAM);
        try (PgBouncer pooler = PgBouncer.before(shop, Release.MONITOR)) {
            assertThat(explain(Release.monitorUrl(pooler.database()) + "&currentSchema=archive", NAMESAKE))
                    .contains("Sequential scan of archive.orders");
        }
    }

    private static String explain(String url, String statement) {
        return Cli.CURRENT
                .fork("explain", snapshot, idOf(statement), "--server", url, "--server-db", shop.bareUrl())
                .env("PGPASSWORD", Database.PASSWORD)
                .run()
                .quietly()
                .stdout();
    }
}
