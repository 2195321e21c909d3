package io.jdbcstat.sql.display;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.sql.Locking;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableUseTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update shop.stock s set units = ?                  | update "Stock" set units = ?           | true
            delete from stock where id = ?                     | select id from stock for update        | true
            select s.id from a, stock as s for no key update   | delete from stock                      | true
            insert into stock(id) values (...)                 | insert into `stock` values (...)       | true
            with gone as (delete from stock returning id) select id from gone | update stock set a = ?  | true
            merge into stock using b on a = c when matched then update set a = ? | update stock set a = ? | true
            lock table a, stock in access exclusive mode       | select id from b join stock on a = b   | true
            alter table if exists only stock add note text     | select id from stock                   | true
            select id from stock                               | truncate stock                         | true
            select pg_advisory_xact_lock(?)                    | select pg_advisory_xact_lock(?, ?)     | true
            update stock set units = ?                         | select id from stock                   | false
            select id from stock                               | update stock set units = ?             | false
            insert into notes select id from stock             | update stock set units = ?             | false
            update stock_log set units = ?                     | update stock set units = ?             | false
            insert into a values (...) on conflict do update set x = ? | insert into b values (...) on conflict do update set x = ? | false
            select a from b for update skip locked             | select a from c for update skip locked | false
            """)
    void aTransactionHoldsUpThoseWhoNeedWhatItLocked(String held, String waiting, boolean waits) {
        assertThat(TableUse.of(held).holdsUp(TableUse.of(waiting), false)).isEqualTo(waits);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update stock set units = ?                | true
            call restock(?)                           | true
            select id from stock for share            | true
            select id from stock with (updlock)       | true
            select id from stock lock in share mode   | true
            copy stock from stdin                     | true
            lock table stock                          | true
            select id from stock                      | false
            select maxlocks from settings             | false
            select id from outboxlock where a = ?     | false
            select xlock_id from settings             | false
            select maxlocks from stock with (xlock)   | true
            select pg_advisory_xact_lock_shared(?)    | true
            copy stock to stdout                      | false
            set local lock_timeout = ?                | false
            """)
    void writesAndLocksAreToldFromReads(String text, boolean locks) {
        assertThat(Locking.mayLock(text)).isEqualTo(locks);
    }
}
