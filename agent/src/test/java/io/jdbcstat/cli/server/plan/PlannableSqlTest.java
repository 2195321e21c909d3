package io.jdbcstat.cli.server.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdbcstat.cli.server.ServerException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.core.Parser;

class PlannableSqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select a from t where b in (...) and c = ?          | select a from t where b in ($1) and c = $2
            select a from t where b = any (array[...])          | select a from t where b = any ($1)
            select array[...]                                   | select array[$1]
            select a from t where (a, f(b, c)) not in ((...))   | select a from t where (a, f(b, c)) not in (($1, $2))
            select a from t where (a, b) in (values (...))      | select a from t where (a, b) in (values ($1, $2))
            insert into t (a, b, c) values (...)                | insert into t (a, b, c) values ($1, $2, $3)
            insert into t values (...)                          | insert into t values ($1)
            insert into t values (...), (?, f(?)), (...)        | insert into t values ($1, $2), ($3, f($4)), ($5, $6)
            insert into t (a, b) overriding system value values (...) | insert into t (a, b) overriding system value values ($1, $2)
            select b from (values (...)) v(a, b)                | select b from (values ($1, $2)) v(a, b)
            select a from t where (b = ? or ...) and ... limit ? | select a from t where (b = $1) limit $2
            select case a when ? then ? when ... else b end     | select case a when $1 then $2 else b end
            select ? union all ... order by 1                   | select $1 order by 1
            select a from t where a in (f(?), ..., b)           | select a from t where a in (f($1), b)
            select interval ? day, timestamp(?) with time zone ? | select $1::interval day, $2::timestamp with time zone
            select a at time zone ?, a::numeric(?, ?), count(?) | select a at time zone $1, a::numeric, count(*)
            select {ts ?}, a ?? ?                               | select $1::timestamp, a ? $2
            /*+ Set(a ?; b) */ select "a?;--'" from v$x         | select "a?;--'" from v$x
            select a -/*+ h */- b                               | select a - - b
            """)
    void aNormalisedTextBecomesOneThatCanBeParsed(String normalised, String sent) throws ServerException {
        assertThat(untyped(normalised).text()).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select ?; delete from t                | semicolon
            update t set a = ?; ...                | semicolon
            select ? /*+ h */; delete from t       | semicolon
            select '"'; delete from t; select '"'  | string
            select $$"$$; delete from t; --"       | string
            select $a$"$a$; delete from t; --"     | string
            select 1e1$a$"$a$; delete from t; --"  | string
            select 1 /* " */; delete from t; --"   | comment
            select 1 /*+ never closed              | comment
            select 1 -- more                       | comment
            select "a                              | unclosed quote
            analyze select ?                       | only a SELECT
            (analyze) delete from t                | only a SELECT
            "select" ?                             | only a SELECT
            create table t as select ?             | only a SELECT
            execute p(?)                           | only a SELECT
            {call p(?)}                            | only a SELECT
            <other>                                | only a SELECT
            ``                                     | only a SELECT
            select a, ... [cut] from t             | was cut
            select a from tmp_?                    | generated part
            """)
    void anythingElseIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> untyped(text)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select a where ? is null or a = ?              | varchar;varchar            | select a where false or a = $1
            select a where cast(? as text) is null or a = ? | varchar null;varchar      | select a where true or a = $1
            select a where a like lower(? + ?) escape ?    | text prefix;text;text      | select a where a like lower('prefix%' + '') escape ''
            select a order by a offset ? fetch first ? rows only | int4;int4            | select a order by a offset 0 fetch first 20 rows only
            select f(?, d) where a = ? group by f(?, d)    | text;int4;text             | select f($1, d) where a = $2 group by f($1, d)
            select a from (values (...)) v, f(?)           | int8,text;unknown literal null | select a from (values ($1, $2)) v, f(null)
            select a where a = any (array[...])            | int8                       | select a where a = any (array[$1])
            """)
    void whatIsKnownOfTheValuesIsUsed(String normalised, String types, String sent) throws ServerException {
        assertThat(PlannableSql.of(normalised, List.of(types.split(";", -1)), 19.6)
                        .text())
                .isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update t x set a = ? where b = ? returning id           | select id from t x where b = $1
            update t set a = b is distinct from c from u where d = e | select * from t , u where d = e
            update t set a = (select max(b) from u where c = t.id)  | select *, (select max(b) from u where c = t.id) from t
            delete from t using u where a = b and c = ?             | select * from t , u where a = b and c = $1
            with g as (delete from t where a = ? returning b) update u set c = ? | with g as (select b from t where a = $1) select * from u
            insert into t (a) select b from u join v on c = d on conflict do nothing | select b from u join v on c = d
            insert into t (a) values (...)                          | select * from t where false
            merge into t using u on a = b when matched then delete  | select * from t join u on a = b
            select a from t where b = ? for update skip locked limit ? | select a from t where b = $1 limit $2
            """)
    void aWriteBecomesTheSearchForItsRows(String write, String search) throws ServerException {
        assertThat(untyped(write).asQuery().text()).isEqualToIgnoringWhitespace(search);
    }

    @Test
    void aTextPastTheLimitIsRefusedUnread() {
        assertThatThrownBy(() -> untyped("select " + "(".repeat(1_000_000))).hasMessageContaining("was cut");
    }

    @Test
    void nestedEscapesAreNotMultiplied() throws ServerException {
        String nested = "select " + "{fn locate(a, b, ".repeat(100) + "c" + ")}".repeat(100);

        assertThat(untyped(nested).text()).isEqualTo(nested);
    }

    /** The driver's own splitter is the judge, since it was written apart from ours. */
    @Test
    void whateverIsLetThroughIsOneStatement() throws SQLException {
        List<String> pieces =
                List.of((" ~ ~\"~\"~\";\"~;~'~$~$$~a~e~1~-~/~*~/*+~*/~?~...~(~)~[~]~,~{~}~{fn ~{d ?}~ or ~ in "
                                + "~ values ~varchar(?)~date ~array~\n~\\~é~ update ~ set ~ like ~$1~ order by ")
                        .split("~", -1));
        Random random = new Random(15);
        int accepted = 0;
        for (int round = 0; round < 30_000; round++) {
            StringBuilder text = new StringBuilder("select ");
            random.ints(1 + random.nextInt(8), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
            try {
                PlannableSql sql = untyped(text.toString());
                String sent = Objects.requireNonNullElse(sql.asQuery(), sql).text();
                accepted++;
                assertThat(sent.replaceAll("\"[^\"]*\"", " ")).doesNotContain(";", "'", "--", "/*", "$$");
                assertThat(Parser.parseJdbcSql(sent, true, false, true, false, true))
                        .as(sent)
                        .hasSize(1);
            } catch (ServerException refused) {
                assertThat(refused.line()).hasLineCount(1);
            }
        }
        assertThat(accepted).isGreaterThan(5000);
    }

    private static PlannableSql untyped(String normalised) throws ServerException {
        return PlannableSql.of(normalised, List.of(), null);
    }
}
