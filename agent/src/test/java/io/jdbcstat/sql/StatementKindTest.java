package io.jdbcstat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementKindTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT  | POSTGRESQL | /* update */ /*+ delete(t) */ ((select 1)) union (select 2)
            SELECT  | POSTGRESQL | values (1)
            SELECT  | POSTGRESQL | table t
            SELECT  | POSTGRESQL | with x as (select (replace(a, 'b', 'c')) from t for update) select * from x
            SELECT  | MYSQL      | select (insert('a', 1, 1, 'b')) from t
            SELECT  | SQLSERVER  | select 1 from (select 2) merge join u on 1 = 1
            SELECT  | SQLSERVER  | set nocount on; select 1
            SELECT  | SQLSERVER  | declare @a int select @a = b from t
            SELECT  | SQLSERVER  | set nocount on select a from t
            SELECT  | MYSQL      | /*!50000 select 1 */
            WRITE   | POSTGRESQL | with x as (delete from t returning *) select * from x
            WRITE   | POSTGRESQL | with x as (select 1) insert into t select * from x
            WRITE   | POSTGRESQL | begin; update t set a = 1; commit
            WRITE   | SQLSERVER  | ;with x as (select 1) merge t using x on 1 = 1
            WRITE   | SQLSERVER  | begin tran update t set a = 1 commit
            WRITE   | SQLSERVER  | if exists (select 1 from t) update t set a = 1
            WRITE   | H2         | select id from final table (insert into t values (1))
            WRITE   | H2         | MERGE INTO t KEY (id) VALUES (1)
            WRITE   | MYSQL      | replace t values (1)
            WRITE   | UNKNOWN    | upsert into t values (1)
            CALL    | POSTGRESQL | {call p(?)}
            CALL    | POSTGRESQL | { ? = call f(?) }
            CALL    | ORACLE     | {:result = call f(:a)}
            CALL    | MYSQL      | CALL p()
            CALL    | MYSQL      | begin not atomic select 1; end
            CALL    | SQLSERVER  | exec p 1
            CALL    | SQLSERVER  | declare @r int; execute @r = p
            CALL    | SQLSERVER  | declare @a int exec p @a output
            CALL    | ORACLE     | begin p(1); end;
            CALL    | ORACLE     | begin :result := f(1); end;
            CALL    | ORACLE     | begin ? := f(1); end;
            CALL    | ORACLE     | <<main>> declare a int; begin null; end;
            UTILITY | POSTGRESQL | begin
            UTILITY | POSTGRESQL | begin isolation level serializable
            UTILITY | POSTGRESQL | begin not deferrable
            UTILITY | POSTGRESQL | declare c cursor for select 1
            UTILITY | POSTGRESQL | explain select 1
            UTILITY | POSTGRESQL | do $$ begin delete from t; end $$
            UTILITY | SQLITE     | begin immediate;
            UTILITY | SQLITE     | create trigger g after insert on t begin select 1; delete from u; end
            UTILITY | SQLSERVER  | update statistics t
            UTILITY | SQLSERVER  | execute as user = 'ann'
            UTILITY | SQLSERVER  | declare c cursor for select a from t for update
            UTILITY | SQLSERVER  | if @a = 1 grant select, update on t to u
            UTILITY | SQLSERVER  | if @a = 1 alter table t add foreign key (a) references u on delete cascade
            UTILITY | SQLSERVER  | if exists (select 1 from t) drop table t
            UTILITY | SQLSERVER  | begin tran
            UTILITY | UNKNOWN    | -- nothing
            """)
    void classifies(StatementKind kind, Dialect dialect, String sql) {
        assertThat(new Normaliser().normalise(sql, dialect).kind()).as(sql).isEqualTo(kind);
    }
}
