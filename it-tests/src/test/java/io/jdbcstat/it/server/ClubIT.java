package io.jdbcstat.it.server;

import static io.jdbcstat.it.server.Release.cli;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Http;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.SpringBootJar;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Spring Boot application with its reading club, whose SQL is all Hibernate's. */
@Tag("wide")
class ClubIT {
    private static final int REQUESTS = 3;

    private static final String FILL = """
            alter table book drop constraint book_title_key;
            insert into book (title) select 'title-' || i from generate_series(1, 40000) i;
            insert into loan (id, member, book_id, reminders) select 1000000 + i, 'm' || i % 20000, i, 0 from generate_series(1, 40000) i;
            insert into reader (id, email, nickname, card) select i, 'r' || i || '@example.com', 'nick' || i, 5 * i
              from generate_series(1, 40000) i;
            insert into review (id, reader_id, book_id, likes, written)
              select i, 1 + i % 40000, i % 2000, i * 7919 % 10007, timestamp '2030-01-01' + i * interval '1 minute'
              from generate_series(1, 80000) i;
            insert into reservation (id, token, collected, expires)
              select i, 'token' || i, false, timestamp '2030-01-01' + i * interval '1 minute' from generate_series(1, 40000) i;
            grant select on all tables in schema public to monitor""";

    /** Each index, and a request that needs it. */
    private static final List<Need> NEEDS = List.of(
            new Need("book (title)", "POST /members/ann/loans?title=title-77"),
            new Need("loan (member)", "GET /members/m77/loans"),
            new Need("reader (upper(email))", "GET /readers/email/R77@example.com"),
            new Need("reader (nickname text_pattern_ops)", "GET /readers/nickname/nick7777"),
            new Need("reader (card)", "GET /cards/385/reviews"),
            new Need("review (reader_id)", "GET /cards/385/reviews"),
            new Need("review (book_id, written)", "GET /books/77/reviews"),
            new Need("review (likes)", "GET /reviews/liked"),
            new Need("reservation (expires)", "GET /reservations/expired/2030-01-01T00:20"),
            new Need("reservation (token)", "POST /reservations/token77"));

    private record Need(String index, String request) {}

    /** What the server spent on some requests. */
    private record Work(double blocks, double millis) {}

    /** Neither side's figures are reset in between, as they would not be in production. */
    @ParameterizedTest
    @EnumSource(Release.class)
    void eachDroppedIndexIsAdvisedAndItsDdlCuresTheStatement(Release release) throws Exception {
        Database database = release == Release.DEBIAN ? release.newDatabaseWithHypoPg() : release.newDatabase();
        try (Running club = start(database.url(), Fork.java("-jar", SpringBootJar.build(), profiles()))) {
            Http http = new Http(Integer.parseInt(club.awaitLine("ready on port ")));
            database.execute(FILL);
            IntStream.range(0, NEEDS.size())
                    .forEach(i -> database.execute("create index needed_" + i + " on " + NEEDS.get(i).index));
            database.execute("vacuum analyze");
            for (Need need : NEEDS) {
                work(database, http, need);
            }
            assertThat(advice(database, club)).isEmpty();

            List<String> missed = new ArrayList<>();
            for (int i = 0; i < NEEDS.size(); i++) {
                Need need = NEEDS.get(i);
                database.execute("drop index needed_" + i);
                Work without = work(database, http, need);
                List<Entry> advice = advice(database, club);
                if (advice.isEmpty()) {
                    missed.add(need.index);
                    database.execute("create index on " + need.index);
                    continue;
                }
                assertThat(advice).singleElement().satisfies(only -> {
                    assertThat(only.text("ddl").replace("(email)::text", "email"))
                            .endsWith(need.index + ";");
                    assertThat(only.texts("endpoints")).isNotEmpty();
                });
                database.execute(advice.get(0).text("ddl"), "analyze");
                Work with = work(database, http, need);
                System.out.printf(
                        Locale.ROOT,
                        "%s, %s, proven %s: %s, then %s%n",
                        release,
                        need.index,
                        advice.get(0).is("proven"),
                        without,
                        with);
                assertThat(with.blocks).isLessThan(without.blocks / 5);
            }
            assertThat(missed).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(MySqlFamily.class)
    void nearlyAllOfItsSqlTimeFindsItsDigest(MySqlFamily family) throws Exception {
        Database database = family.newDatabase();
        Fork java = Fork.java("org.springframework.boot.loader.launch.PropertiesLauncher", profiles())
                .classPath(SpringBootJar.build())
                .flags("-Dloader.path=" + Libraries.jar(family.driver));
        try (Running club = start(database.url(), java)) {
            Http http = new Http(Integer.parseInt(club.awaitLine("ready on port ")));
            database.execute("insert into book (title) values ('title-77')");
            List<String> requests = new ArrayList<>(List.of("GET /authors", "GET /books", "GET /members/ada/loans"));
            NEEDS.forEach(need -> requests.add(need.request));
            for (int i = 0; i < 10 * requests.size(); i++) {
                http.send(200, requests.get(i % requests.size()));
            }

            Dump dump = Dump.parse(family.cli(database, "dump", club.pid(), "--format", "json")
                    .run()
                    .quietly()
                    .stdout());
            List<Entry> unmatched =
                    dump.rows().stream().filter(row -> row.isNull("server")).toList();
            double share = 1 - time(unmatched) / time(dump.rows());
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.3f of the time, %d rows, but not %s%n",
                    family,
                    share,
                    dump.rows().size(),
                    unmatched.stream().map(Entry::query).toList());
            assertThat(share).isGreaterThanOrEqualTo(0.95);
        }
    }

    private static String profiles() {
        return "--spring.profiles.active=open,club";
    }

    private static Running start(String url, Fork java) {
        return java.flags("-XX:TieredStopAtLevel=1", "-Dspring.datasource.url=" + url)
                .agent()
                .start();
    }

    private static List<Entry> advice(Database database, Running club) {
        return Dump.parse(cli(database, "advise", club.pid(), "--format", "json")
                        .run()
                        .quietly()
                        .stdout())
                .root()
                .list("advice");
    }

    private static Work work(Database database, Http http, Need need)
            throws SQLException, IOException, InterruptedException {
        Work before = soFar(database);
        for (int i = 0; i < REQUESTS; i++) {
            http.send(200, need.request);
        }
        Work after = soFar(database);
        return new Work(after.blocks - before.blocks, after.millis - before.millis);
    }

    private static Work soFar(Database database) throws SQLException {
        String[] sums = Release.askAt(database.url(), """
                        select coalesce(sum(shared_blks_hit + shared_blks_read), 0) || ' ' || coalesce(sum(total_exec_time), 0)
                        from pg_stat_statements join pg_database d on d.oid = dbid
                        where datname = current_database() and query ~ '[a-z]1_0\\.'""").split(" ", -1);
        return new Work(Double.parseDouble(sums[0]), Double.parseDouble(sums[1]));
    }

    private static double time(List<Entry> rows) {
        return rows.stream().mapToDouble(row -> row.number("total_exec_time")).sum();
    }
}
