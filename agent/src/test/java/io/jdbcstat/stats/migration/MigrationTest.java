package io.jdbcstat.stats.migration;

import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample snapshots are of version 1. Files that the release wrote are tried on the built jar. */
class MigrationTest {
    private static final StatementStats TWO = stored(11, "select a where b = ? or b = ?", SampleSnapshots.DB, 2);
    private static final StatementStats THREE =
            stored(12, "select a where b = ? or b = ? or b = ?", SampleSnapshots.DB, 3);
    private static final StatementKey FOLDED = new StatementKey(
            new Normaliser().fingerprint("SELECT a WHERE b = 1 OR b = 2", Dialect.POSTGRESQL),
            SampleSnapshots.DB,
            "ann",
            true);

    private static StatementStats stored(long id, String text, String db, int calls) {
        return row(text)
                .key(new StatementKey(id, db, "ann", true))
                .calls(calls, 1)
                .build();
    }

    @Test
    void rowsThatCoincideAreAddedUp() {
        Snapshot migrated = Migration.of(SampleSnapshots.of(TWO, THREE));

        assertThat(migrated.info().normaliserVersion()).isEqualTo(Normaliser.VERSION);
        assertThat(migrated.statements()).singleElement().satisfies(sum -> {
            assertThat(sum.key()).isEqualTo(FOLDED);
            assertThat(sum.query()).isEqualTo("select a where b = ? or ...");
            assertThat(sum.calls()).isEqualTo(5);
        });
        assertThat(Migration.of(migrated)).isSameAs(migrated);
    }

    @Test
    void rowsThatCannotBeReadAgainKeepTheirIds() {
        Snapshot old = SampleSnapshots.of(
                stored(0, StatementKey.OTHER_QUERY, "", 1),
                stored(StatementKey.UNKNOWN_ID, StatementKey.UNKNOWN_QUERY, SampleSnapshots.DB, 1),
                stored(13, "select a or a or a, b... [cut]", SampleSnapshots.DB, 1),
                stored(14, "select a from t", SampleSnapshots.DB, 1));
        assertThat(Migration.of(old).statements()).isEqualTo(old.statements());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            insert into u values (? brien ? secret ? o ?) => insert into u values (...
            select a from u where b = ? or ? my.secret @ x ? and c => select a from u where b = ?
            select a, ... [cut] from u where b = ? brien ? secret ? o ? => select a, ... [cut] from u where b = ?
            select /*+ secret */ a, ... [cut] from u => select /*+ ? */ a, ... [cut] from u
            set app.user = ann @ example.com => set app.user = ? @ ?
            select ? a, interval ? day, substring(b similar ? escape ?) => select ? a, interval ? day, substring(b similar ? escape ?)
            select t? x, ? at time zone ? from t? y join z => select t? x, ? at time zone ? from t? y join z
            copy t from ? delimiter ? quote ? => copy t from ? delimiter ? quote ?
            """)
    void aTextLosesTheValuesThatOnlyAnOlderVersionShowed(String stored, String today) {
        Snapshot migrated = Migration.of(SampleSnapshots.of(stored(16, stored, SampleSnapshots.DB, 1)));
        assertThat(migrated.statements().get(0).query()).isEqualTo(today);
    }

    @Test
    void endpointsThatWereNamedByAPathAreAddedUp() {
        List<EndpointStats> stored = Stream.of("views/ann@example.com", "views/token-1234", "api/v2", "a/{id}/2030")
                .map(path -> SampleSnapshots.endpoint("GET /" + path + "/*", "http", 1, TWO))
                .toList();

        List<EndpointStats> migrated =
                Migration.of(SampleSnapshots.of(TWO).withEndpoints(stored)).endpoints();

        assertThat(migrated)
                .extracting(EndpointStats::name)
                .containsExactly("GET *.jsp", "GET /api/v2/*", "GET /a/{id}/2030/*");
        assertThat(migrated.get(0).requests()).isEqualTo(2 * stored.get(0).requests());
    }

    @Test
    void aTextIsReadInTheDialectOfItsDatabase() {
        Snapshot old = SampleSnapshots.of(
                stored(15, "execute p", SampleSnapshots.DB, 1), stored(15, "execute p", "sqlserver://db:1433/shop", 1));
        List<StatementStats> rows = Migration.of(old).statements();
        assertThat(rows.get(0).query()).isEqualTo("execute ?");
        assertThat(rows.get(1)).isEqualTo(old.statements().get(1));
    }

    @Test
    void laterPartsReferToTheRowsOfEarlierOnes() {
        Migration migration = new Migration();
        migration.apply(SampleSnapshots.of(TWO));
        migration.apply(SampleSnapshots.of(THREE));
        Snapshot part =
                SampleSnapshots.of().withEndpoints(List.of(SampleSnapshots.endpoint("GET /", "http", 1, TWO, THREE)));

        EndpointStats endpoint = migration.apply(part).endpoints().get(0);

        assertThat(endpoint.byStatement()).extracting(EndpointStatement::key).containsExactly(FOLDED);
        assertThat(endpoint.byStatement().get(0).calls()).isEqualTo(5);
        assertThat(endpoint.examples().get(0).steps())
                .extracting(RequestStep::key)
                .containsExactly(FOLDED, FOLDED);
    }
}
