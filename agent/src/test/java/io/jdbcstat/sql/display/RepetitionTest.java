package io.jdbcstat.sql.display;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepetitionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a from line where order_id = ?",
                "select last_insert_date, nextval_note from line where order_id = ?",
                "select count(*) from line where order_id = ? and state in ('new', 'paid')",
                "select a from line l where l.\"orderId\" = ? and l.status_id in (?, ?)",
                "select a from line where order_id = cast(? as bigint) and colour in ('red', 'blue')",
                "select a from line where sku = ? and (state = 1 or state = 2)",
                "select a from line where sku = ? and tenant_id in (1, 2)",
                "select a from line where ? = order_id and id not in (?, ?)",
                "select a from line where id in (select line_id from tag where name = ?)",
                "select a from line where ? = any(tags)",
                "select a from line where array_contains(tags, ?)",
                "select a from line, json_table(doc, '$' columns (a int)) where id = ?",
                "select id from member where email = ? fetch first ? rows only",
                "select top 1 a from visit where pet_id = ? order by day desc",
                "select a from visit where pet_id = ? and day > ? order by day limit 5",
                "select sum(a) from sale where day >= ? and day < ?",
                "select a from (select a from visit where pet_id = ?) where rownum <= ?",
                "select \"limit\", \"offset\" from quota where id = ?"
            })
    void oneKeyAtATime(String sql) {
        assertThat(of(sql)).isEqualTo(Repetition.ONE_BY_ONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a from pet where owner_id in (?, ?, ?)",
                "select a from pet p where p.owner_id = any (?)",
                "select a from pet where owner_id = any(cast(? as bigint[]))",
                "select a from pet where owner_id = any(array[1, 2])",
                "select a from pet where array_contains(?, owner_id)",
                "select a from pet where id in (?::uuid, ?::uuid)",
                "select a from pet where tenant_id = ? and sku in (?, ?)",
                "select a from pet where shop_id = ? and owner_id in (?, ?)",
                "select a from pet where deleted = ? and lower(email) in (lower(?), lower(?))",
                "select a from pet where category_id in (?, ?)",
                "select a from pet where (a, b) in ((?, ?), (?, ?))",
                "select a from pet where id = ? or id = ? or id = ?",
                "select a from pet where (a = ? and b = ?) or (a = ? and b = ?)",
                "select a from pet where id in (select * from unnest(?))",
                "select a from pet join (values (1), (2)) k (id) on k.id = pet.id",
                "select a from pet where find_in_set(id, ?)"
            })
    void manyKeysAtOnce(String sql) {
        assertThat(of(sql)).isEqualTo(Repetition.MANY_KEYS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a from pet order by id offset ? rows fetch first ? rows only",
                "select a from pet where owner_id = ? limit 20 offset 40",
                "select a from pet where owner_id = ? limit ?, ?",
                "select a from pet p where p.shop_id = ? and p.id > ? order by p.id fetch next ? rows only",
                "select a from pet where name like ? and (born, id) > (?, ?) order by born asc, id asc limit ?",
                "select a from pet where id >= ? and id < ?",
                "select a from pet where id between ? and ?",
                "select a from outbox where sent = false order by id limit 100",
                "select * from (select a, rownum rn from pet where name = ?) where rn > ?"
            })
    void theNextPage(String sql) {
        assertThat(of(sql)).isEqualTo(Repetition.NEXT_PAGE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select nextval('pet_seq')",
                "select next value for pet_seq",
                "select pet_seq.nextval from dual",
                "select last_insert_id()",
                "select @@identity",
                "select next_val as id_val from pet_seq for update",
                "update sequence set seq_count = seq_count + ? where seq_name = ?"
            })
    void aSequence(String sql) {
        assertThat(of(sql)).isEqualTo(Repetition.SEQUENCE);
    }

    private static Repetition of(String sql) {
        Dialect dialect = sql.contains("@@") ? Dialect.SQLSERVER : Dialect.POSTGRESQL;
        return Repetition.of(new Normaliser().normalise(sql, dialect).text());
    }
}
