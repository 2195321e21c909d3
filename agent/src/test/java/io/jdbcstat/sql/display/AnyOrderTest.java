package io.jdbcstat.sql.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnyOrderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select a, t.b, f(c, d) from t | select f(c, d), a, t.b from t
            insert into t (a, b) values (...) | insert into t (b, a) values (...)
            insert into t (a, b) values (?, now()) returning a, b | insert into t (b, a) values (now(), ?) returning b, a
            update t set a = ?, b = b + ? where c = ? and d = ? | update t set b = b + ?, a = ? where d = ? and c = ?
            delete from t where (a = ? or b = ?) and c between ? and ? | delete from t where c between ? and ? and (b = ? or a = ?)
            select a from t join u on t.a = u.a and u.b = ? | select a from t join u on u.b = ? and t.a = u.a
            select a from (select a, b from t) x | select a from (select b, a from t) x
            insert into t (a) values (?) on duplicate key update a = ?, b = ? | insert into t (a) values (?) on duplicate key update b = ?, a = ?
            insert into t (a) values (?) on conflict (a) do update set a = ?, b = ? | insert into t (a) values (?) on conflict (a) do update set b = ?, a = ?
            update t set a = ?, b = ?; delete from u | update t set b = ?, a = ?; delete from u
            """)
    void aMereOrderMakesNoDifference(String one, String other) {
        assertThat(AnyOrder.of(one)).isEqualTo(AnyOrder.of(other));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select a from t order by a, b | select a from t order by b, a
            select f(a, b) from t | select f(b, a) from t
            select a from t where a = ? and b = ? or c = ? | select a from t where a = ? or b = ? and c = ?
            select a from t where a = ? and b = ? | select a from t where a = ? or b = ?
            select a from t where a > ? and b < ? | select a from t where a < ? and b > ?
            update t set a = ? where b = ? | update t set b = ? where a = ?
            select a from t left join u on x | select a from u left join t on x
            select a, a from t | select a from t
            """)
    void anythingElseDoes(String one, String other) {
        assertThat(AnyOrder.of(one)).isNotEqualTo(AnyOrder.of(other));
    }

    @Test
    void anyTextCanBeRead() {
        List<String> words = List.of(
                "select from where join on set values in or and ( ( ) , ; ... = < ? t. a order by table union insert"
                        .split(" "));
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String text =
                    random.ints(i % 14, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" "));
            assertThatCode(() -> {
                        AnyOrder.of(text);
                        Repetition.of(text);
                        Rewording.subjectOf(text);
                        Rewording.of(text, "select t.a");
                    })
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }
}
