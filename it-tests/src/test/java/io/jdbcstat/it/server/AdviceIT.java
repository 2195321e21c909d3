package io.jdbcstat.it.server;

import static io.jdbcstat.it.server.Release.cli;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.testbed.Database;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One application and one run of {@code advise}, as a role that can only read. The older server has HypoPG. */
@ParameterizedClass
@EnumSource(Release.class)
class AdviceIT {
    private static final String ODD_TABLE = "\"Odd \"\"na\nme\u001b; --\"";

    private static final String SCHEMA = """
            create extension citext;
            create table customer (id bigint primary key, name varchar(40), nick text, mail citext unique, login varchar(40),
              phone text, fax text, note text, doc jsonb, settings jsonb, card bigint, code text, state text, pin bigint);
            insert into customer select i, 'n' || i, 'k' || i, 'm' || i, 'L' || i, 'p' || i, 'f' || i, 'a note ' || i,
              jsonb_build_object('code', 'c' || i), jsonb_build_object('theme', 't' || i), i, 'c' || i,
              case when i % 1000 = 0 then 'new' else 'old' end, i from generate_series(1, 20000) i;
            create index on customer ((doc ->> 'code'));
            create index on customer (code text_pattern_ops);
            create index on customer (id) where state = 'new';
            create table orders (id bigint primary key, customer bigint, placed timestamp, shipped timestamp, paid timestamp,
              status text, coupon text, ref bigint, batch bigint, shop bigint);
            insert into orders select i, i % 1000, t, t, t, case when i % 2000 = 0 then 'stuck' else 'done' end, 'c' || i, i, i, i % 700
              from generate_series(1, 30000) i, lateral (select timestamp '2030-01-01' + i * interval '1 minute' as t) times;
            create index on orders (shop) where status = 'done';
            create table item (id bigint primary key, order_id bigint);
            insert into item select i, i / 2 from generate_series(1, 30000) i;
            create table person (id bigint, name text, a varchar(255), b varchar(255), c varchar(255), d varchar(255));
            insert into person select i, 'n' || i from generate_series(1, 20000) i;
            create table country as select i as id, 'c' || i as name from generate_series(1, 5000) i;
            create table event (id bigint, day int, device bigint) partition by range (day);
            create table event_1 partition of event for values from (0) to (1);
            create table event_2 partition of event for values from (1) to (2);
            insert into event select i, i % 2, i from generate_series(1, 30000) i;
            create table ODD as select i as "a b" from generate_series(1, 20000) i;
            grant select on all tables in schema public to monitor;
            analyze""".replace("ODD", ODD_TABLE);

    private static final String BY_CUSTOMER = "select id from orders where customer = ? # 7";
    private static final String LATEST =
            "select id from orders where customer = ? order by placed desc limit ? # 7 # 5";
    private static final String DISTINCT = "select distinct * from person order by name limit 5";
    private static final String IN_REQUEST = "select id from customer where name = ? # n7";
    private static final String WRONG_KEY = "select name from customer where id = ? # 7.0";
    private static final String WRONG_TEXT = "select id from customer where mail = ? # m7";
    private static final String WRONG_AND_MISSING = "select id from customer where pin = ? # 7.0";
    private static final String HIDDEN_KEY = "select id from customer where settings ->> 'theme' = ? # t7";
    private static final String ODD = "select * from " + ODD_TABLE + " where \"a b\" = ? # 7";

    private static Database shop;
    private static Path snapshot;
    private static Entry answer;

    private final boolean hasHypoPg;

    /** A statement, and the end of the DDL that it needs. */
    record Need(String statement, String ddl) {}

    AdviceIT(Release release) {
        hasHypoPg = release == Release.DEBIAN;
    }

    static Stream<Need> needs() {
        return Stream.of(
                new Need(IN_REQUEST, "public.customer (name);"),
                new Need(LATEST, "public.orders (customer, placed);"),
                new Need(
                        "select id from orders order by shipped desc fetch first 5 rows only",
                        "public.orders (shipped);"),
                new Need(
                        "select i.id from orders o join item i on i.order_id = o.id where o.id between ? and ? # 7 # 9",
                        "public.item (order_id);"),
                new Need(
                        "select i.id from customer c join item i on i.order_id = c.id where c.code = ? # c7",
                        "public.item (order_id);"),
                new Need(
                        "select id from customer where lower(login) = lower(?) # l7",
                        "public.customer (lower((login)::text));"),
                new Need(
                        "select id from customer where nick like ? escape '' # k777%",
                        "public.customer (nick text_pattern_ops);"),
                new Need(
                        "select id from customer where note like ? # %te 777%",
                        "public.customer USING gin (note gin_trgm_ops);"),
                new Need("select id from customer where phone = ? or fax = ? # p7 # f8", "public.customer (phone);"),
                new Need("select id from customer where (? is null or card = ?) # x # 7", "public.customer (card);"),
                new Need("select id from orders where paid < ? # 2030-01-01T00:10", "public.orders (paid);"),
                new Need("select id from orders where status = 'stuck'", "public.orders (status);"),
                new Need(
                        "update orders set status = status where coupon in (?, ?) # c7 # c8",
                        "public.orders (coupon);"),
                new Need("delete from orders where ref = ? # 0", "public.orders (ref);"),
                new Need("select id from orders where batch = ? for update # 7", "public.orders (batch);"),
                new Need("select id from event where device = ? # 7", "CREATE INDEX ON public.event (device);"));
    }

    static Stream<String> fine() {
        return Stream.of(
                "select nick from customer where id = ? # 7",
                "select id from country where name = ? # c7",
                "select id from customer where doc ->> 'code' = ? # c7",
                "select id from customer where code like ? # c777%",
                "select id from customer where (? is null or id = ?) # x # 7",
                "select id from customer where state = 'new'",
                "select placed from orders where status = ? # done",
                "select count(placed) from orders where shop = ? and status = 'done' # 7",
                "select id from customer where note like ? limit 1 # %note%",
                DISTINCT,
                "select count(*) from orders");
    }

    @BeforeParameterizedClassInvocation
    static void runAndAdvise(Release release) throws SQLException {
        shop = release == Release.DEBIAN ? release.newDatabaseWithHypoPg() : release.newDatabase();
        shop.execute(SCHEMA);
        List<String> statements =
                new ArrayList<>(List.of(BY_CUSTOMER, WRONG_KEY, WRONG_TEXT, WRONG_AND_MISSING, HIDDEN_KEY, ODD));
        needs().forEach(need ->
                statements.add((need.statement.equals(IN_REQUEST) ? Sender.IN_REQUEST : "") + need.statement));
        fine().forEach(statements::add);
        snapshot = Sender.send(shop.url(), "postgresql", statements);
        answer = Dump.parse(output("advise", snapshot, "--format", "json")).root();
    }

    @ParameterizedTest
    @MethodSource("needs")
    void theMissingIndexIsNamed(Need need) {
        assertThat(adviceFor(need.statement))
                .as(answer::toString)
                .anyMatch(advice -> advice.text("ddl").endsWith(need.ddl)
                        && advice.text("ddl").contains("CREATE INDEX CONCURRENTLY ON public."));
    }

    @ParameterizedTest
    @MethodSource("fine")
    void nothingIsProposedForASmallTableOrWhereAnIndexExistsOrCannotHelp(String statement) {
        assertThat(adviceFor(statement)).isEmpty();
    }

    @Test
    void oneIndexServesTwoStatementsAndIsProvenWhereItCanBe() {
        Entry advice = adviceFor(LATEST).get(0);

        assertThat(adviceFor(BY_CUSTOMER)).containsExactly(advice);
        assertThat(advice.is("proven")).isEqualTo(hasHypoPg);
        assertThat(advice.text("message")).contains("30000 rows", "The application writes the table");
        assertThat(advice.texts("call_sites")).singleElement().asString().contains("Sender.java:");
        if (hasHypoPg) {
            assertThat(advice.number("cost_after")).isLessThan(advice.number("cost_before") / 2);
        } else {
            assertThat(advice.text("message")).contains("Unproven", "CREATE EXTENSION hypopg;");
            assertThat(advice.isNull("cost_after")).isTrue();
        }
    }

    @Test
    void thePlanOfAWideDistinctNamesItsCure() {
        assertThat(output("explain", snapshot, idOf(DISTINCT)))
                .containsPattern("by 6\\s+columns")
                .contains("DISTINCT");
    }

    @Test
    void whatUsersWaitForComesFirst() {
        Entry first = answer.list("advice").get(0);

        assertThat(first.texts("queryids")).containsExactly(idOf(IN_REQUEST));
        assertThat(first.texts("endpoints")).singleElement().asString().endsWith("Sender#request");
    }

    @ParameterizedTest
    @ValueSource(strings = {WRONG_KEY, WRONG_TEXT})
    void aWrongTypeIsNamedWithItsLineAndNeedsNoIndex(String statement) {
        assertThat(adviceFor(statement)).singleElement().satisfies(advice -> {
            assertThat(advice.text("kind")).isEqualTo("parameter_type");
            assertThat(advice.text("message"))
                    .containsPattern("bound as (numeric|character varying).* Bind it with set");
            assertThat(advice.text("ddl")).isNull();
            assertThat(advice.is("proven")).isTrue();
            assertThat(advice.texts("call_sites")).singleElement().asString().contains("Sender.java:");
        });
    }

    @Test
    void aWrongTypeAndAMissingIndexAreBothNamed() {
        assertThat(adviceFor(WRONG_AND_MISSING))
                .map(advice -> advice.text("title"))
                .containsExactlyInAnyOrder("Wrong type for public.customer.pin", "Index on public.customer (pin)");
    }

    @Test
    void anExpressionWithAHiddenLiteralIsNamedWithoutDdl() {
        assertThat(adviceFor(HIDDEN_KEY)).singleElement().satisfies(advice -> {
            assertThat(advice.text("message")).contains("settings ->> $1");
            assertThat(advice.text("ddl")).isNull();
        });
    }

    @Test
    void aPlanThatDoesNotFitIsSaidNotToRun() {
        assertThat(answer.list("not_judged"))
                .filteredOn(skipped -> skipped.text("reason").startsWith("This is not the plan that runs"))
                .map(skipped -> skipped.text("queryid"))
                .contains(idOf("select id from customer where doc ->> 'code' = ?"));
    }

    @Test
    void explainShowsTheScanThatTheApplicationGets() {
        assertThat(Dump.read(snapshot).row("select name from customer").texts("parameter_types"))
                .containsExactly("numeric");
        assertThat(output("explain", snapshot, idOf(WRONG_KEY)))
                .contains("Seq Scan on customer", "$1 numeric", "Bind it with setLong")
                .doesNotContain("not the plan that runs");
    }

    /** It runs on a copy, so that the other tests still see the indexes missing. */
    @Test
    void theScriptRunsAsItIsAndNothingWasCreatedBefore() throws SQLException {
        String script = output("advise", snapshot, "--format", "sql");
        String indexes = "select count(*) from pg_indexes where schemaname = 'public'";
        assertThat(Release.askAt(shop.url(), indexes)).isEqualTo("8");
        assertThat(script).doesNotContain("\u001b");

        Database copy = new Database(shop.subprotocol(), shop.port(), shop.name() + "_copy");
        new Database(shop.subprotocol(), shop.port(), "postgres")
                .execute("create database " + copy.name() + " template " + shop.name());
        copy.execute(script.lines().filter(line -> !line.isEmpty()).toArray(String[]::new));
        assertThat(Release.askAt(copy.url(), indexes + " and tablename like 'Odd%'"))
                .isEqualTo("1");
        assertThat(cli(copy, "advise", snapshot, "--format", "sql", "--server-db", shop.bareUrl())
                        .run()
                        .quietly()
                        .stdout())
                .doesNotContain("CREATE INDEX");
    }

    private static List<Entry> adviceFor(String statement) {
        String id = idOf(statement);
        assertThat(Dump.read(snapshot).rows())
                .anyMatch(row -> row.text("queryid").equals(id));
        return answer.list("advice").stream()
                .filter(advice -> advice.texts("queryids").contains(id))
                .toList();
    }

    static String idOf(String statement) {
        String sql = statement.split(Sender.VALUE, -1)[0];
        return HexFormat.of()
                .toHexDigits(new Normaliser().normalise(sql, Dialect.POSTGRESQL).id());
    }

    private static String output(Object... arguments) {
        return cli(shop, arguments).run().quietly().stdout();
    }
}
