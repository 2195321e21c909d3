package io.jdbcstat.cli.server.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.cli.server.GenericPlan;
import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.postgres.Postgres;
import io.jdbcstat.it.server.Release;
import io.jdbcstat.record.probe.statement.BoundTypes;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements go through the normaliser and then to a real server. After each, the data must be as it was. */
@ParameterizedClass
@EnumSource(Release.class)
class PlannerIT {
    private static Database shop;
    private static String contents;

    private ReadOnlySession session;

    PlannerIT(Release release) {}

    @BeforeParameterizedClassInvocation
    static void createShop(Release release) throws SQLException {
        shop = release.newShop();
        contents = Release.contents(shop);
    }

    @BeforeEach
    void connect() throws ServerException {
        // The user's own choice of protocol must not matter.
        String url = Release.monitorUrl(shop) + "&preferQueryMode=extended&password=" + Database.PASSWORD;
        session = new Postgres(url).connect(() -> null);
    }

    @AfterEach
    void nothingIsLeftOrChanged() throws SQLException {
        try (ReadOnlySession open = session) {
            assertThat(open.execute("select name from pg_prepared_statements")).isEmpty();
            assertThat(open.execute("show statement_timeout")).containsExactly("0");
        }
        assertThat(Release.contents(shop)).isEqualTo(contents);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select * from orders where id = 7                                          | Index Cond: (id = $1)
            select /*+ SeqScan(orders) */ * from orders where id in (1, 2, 3)          | (id = $1)
            select * from orders where id = any(array[1, 2])                           | (id = ANY ($1))
            select * from orders where (id, customer) in ((1, 2), (3, 4))              | (customer = $2)
            select * from orders where id = 1 or id = 2 or id = 3                      | Index Cond: (id = $1)
            select * from orders where id <> 1 and id <> 2 and id <> 3                 | id <> $1
            select * from orders where id in (abs(1), abs(2), abs(3))                  | abs($1)
            select case when id = 1 then 'a' when id = 2 then 'b' else 'c' end from orders | Seq Scan on orders
            select id from orders where id = 1 union all select id from orders where id = 2 | (id = $1)
            (select id from orders) except (select id from customers) limit 5          | Limit
            select count(1) from orders where placed > now() - interval '1' day        | (now() -
            select * from orders where placed > timestamp with time zone '2030-01-01'  | (placed > $1)
            select * from customers where born = {d '1990-01-01'}                      | (born = $1)
            select * from customers where {fn ucase(name)} = 'A'                       | upper(
            select * from customers where tags ?? 'vip'                                | (tags ? $1)
            select * from customers where cast(id as varchar(10)) = name               | character varying
            select * from events where day = '2030-05-01'                              | Seq Scan on events_2030
            select id as "a;b" from orders where id = 1                                | (id = $1)
            insert into orders (customer, total) values (1, 2), (3, 4)                 | Insert on orders
            insert into orders (customer, placed) values (1, null), (3, now())         | Insert on orders
            insert into customers values (99, 'x') on conflict do nothing              | Conflict Resolution
            update orders set total = 0                                                | Update on orders
            delete from orders                                                         | Delete on orders
            with gone as (delete from orders returning id) select count(*) from gone   | Delete on orders
            with v (a, b) as (values ('x', 'y')) select a, b from v                    | Result
            select b from (values ('x', 'y')) as v (a, b)                              | Result
            merge into orders o using customers c on o.id = c.id when matched then delete | Merge on orders
            select wipe(), nextval('orders_id_seq')                                    | Result
            select * into copied from orders                                           | Seq Scan on orders
            """)
    void aStatementIsPlannedAndNeverRun(String sql, String inPlan) throws Exception {
        assertThat(String.join("\n", plan(sql).lines())).contains(inPlan).doesNotContain("actual time");
        assertThat(planWithTypes(sql).lines()).isNotEmpty();
    }

    /** Without the kinds of its literals, the server cannot work out their types. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select sum(case when total > 5 then 1 else 0 end) from orders",
                "select id from orders where total between 1 and 1 + 10",
                "select id from orders where placed > date '2030-01-01' + interval '1' year * 2",
                "select id from customers where name like concat('%', 'a', '%') or 'a' is null",
                "select date_trunc('month', placed), count(*) from orders group by date_trunc('month', placed)",
                "select distinct total + 1 from orders order by total + 1",
                "select o.id from orders o join (values (1, 'a'), (2, 'b')) v (id, name) on v.id = o.id",
                "select jsonb_build_object('id', id), coalesce(null, total), round(total, 2) from orders"
            })
    void theKindsOfLiteralsLetItBePlanned(String sql) throws Exception {
        assertThat(planWithTypes(sql).lines()).isNotEmpty();
    }

    @Test
    void aTypeFromASnapshotIsNeverSentAsItIs() throws Exception {
        assertThat(plan("select * from orders where id = 1", "int4) as delete from orders; --")
                        .lines()
                        .get(0))
                .contains("orders_pkey");
    }

    @Test
    void onlyASequentialScanOfALargeTableGetsANote() throws Exception {
        assertThat(plan("select * from orders o, customers c where o.total = 5 and c.name = 'x'")
                        .notes())
                .filteredOn(note -> note.startsWith("Sequential"))
                .singleElement()
                .asString()
                .contains("scan of public.orders, about 20000 rows", "total = $1");
        assertThat(plan("select * from orders where id = 5").notes()).noneMatch(note -> note.startsWith("Sequential"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"select extract(year from ?) from orders", "select sum(? + ?) from orders"})
    void aParameterWithoutATypeIsNamedAsTheCause(String sql) {
        assertThatThrownBy(() -> plan(sql)).hasMessageContaining("cannot work out the type of a parameter");
    }

    @Test
    void aMissingRightOrTableGivesItsCure() {
        assertThatThrownBy(() -> plan("select * from events_2030 where id = 1"))
                .hasMessageContainingAll("permission denied", "GRANT");
        assertThatThrownBy(() -> plan("select * from elsewhere")).hasMessageContaining("currentSchema=");
    }

    @Test
    void planningGivesUpBehindALock() throws SQLException {
        try (Connection migration = shop.connect();
                Statement statement = migration.createStatement()) {
            migration.setAutoCommit(false);
            statement.execute("lock table orders");

            assertThatThrownBy(() -> plan("select * from orders")).hasMessageContaining("for a table's lock");
        }
    }

    @Test
    void theTransactionItselfRefusesToWrite() {
        assertThatThrownBy(() -> session.inTransaction(() -> session.execute("delete from public.orders")))
                .hasMessageContaining("read-only transaction");
    }

    private GenericPlan planWithTypes(String sql) throws SQLException, ServerException {
        return plan(sql, Stream.ofNullable(BoundTypes.ofPlain(sql)).toArray(String[]::new));
    }

    private GenericPlan plan(String sql, String... bindings) throws SQLException, ServerException {
        SeenStatement statement = new SeenStatement(
                new StatementKey(2, "", Database.USER, true),
                new Normaliser().normalise(sql, Dialect.POSTGRESQL).text(),
                Stream.of(bindings).map(types -> new Binding(types, null)).toList(),
                null,
                null);
        return new Planner(session, null).plans(statement).get(0).shown();
    }
}
