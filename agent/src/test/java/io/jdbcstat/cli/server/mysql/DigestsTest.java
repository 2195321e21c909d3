package io.jdbcstat.cli.server.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The digests are spelled as MySQL 8.4 and MariaDB 10.11 spell them. */
class DigestsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select distinct t.id, day from t where id <> -1 limit 1, 2 | SELECT DISTINCTROW `t` . `id` , SQL_TSI_DAY FROM `t` WHERE ID != - ? LIMIT ?, ...
            insert into `T` (a, b) values (1, 'x'), (2, null)          | INSERT INTO `T` ( `a` , `b` ) VALUES (...) /* , ... */
            insert into t values (1, now()), (2, now())                | INSERT INTO `t` VALUES ( ? , NOW ( ) ) , ( ? , NOW ( ) ) , ( ? , NOW ( ) )
            select a from t where b in (1) and c = true order by 1     | SELECT `a` FROM `t` WHERE `b` IN (?) AND `c` = TRUE ORDER BY ?
            select a from t where b = 1 or b = 2                       | SELECT `a` FROM `t` WHERE `b` = ? OR `b` = ? OR `b` = ?
            select concat('a', 'b', c), substr(c, 1, 2), @x from t     | SELECT `concat` ( ?, ... , `c` ) , SUBSTRING ( `c` , ?, ... ) , @? FROM `t`
            select /*+ NO_ICP(t) */ a from t where b = _binary'x'      | SELECT `a` FROM `t` WHERE `b` = (_charset) ?
            select a from t where b = ?                                | EXECUTE SELECT `a` FROM `t` WHERE `b` = ?
            """)
    void aDigestFindsItsStatementAndNoOther(String sql, String digest) {
        assertThat(matched(digest, sql, "select a from t", "select a from t where b > ?"))
                .containsExactly(sql);
    }

    @Test
    void aCutDigestStandsForAllThatBeginWithIt() {
        String columns = IntStream.range(0, 200).mapToObj(i -> "t.column_" + i).collect(Collectors.joining(", "));
        String digest = "SELECT "
                + IntStream.range(0, 47)
                        .mapToObj(i -> "`t` . `column_" + i + "` , ")
                        .collect(Collectors.joining()) + "`t`";
        String one = "select " + columns + " from t where a = ?";
        String other = "select " + columns + " from t where b = ?";

        assertThat(matched(digest, one, other, "select t.column_0 from t")).containsExactly(one, other);
    }

    private static List<String> matched(String digest, String... statements) {
        var matches = Digests.match(
                Stream.of(statements).map(DigestsTest::row).toList(),
                Map.of(new EntryId(null, "1"), new DigestKeys().ofDigest(digest, 1024)));
        return Stream.of(statements)
                .filter(sql -> matches.containsKey(row(sql).key()))
                .toList();
    }

    private static StatementStats row(String sql) {
        return SampleSnapshots.row(
                        new Normaliser().normalise(sql, Dialect.MYSQL).text())
                .calls(1, 1)
                .build();
    }
}
