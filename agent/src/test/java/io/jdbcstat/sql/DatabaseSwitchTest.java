package io.jdbcstat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseSwitchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql     | /* c */ USE Tenant_7;      | Tenant_7
            mysql     | use `a``b c`               | a`b c
            mysql     | use a; select 1; use b     | b
            mysql     | use`a`                     | a
            mysql     | use Shop_20240101          | Shop_20240101
            mysql     | /* use a */ use /* b */ c  | c
            mysql     | /* open                    |
            mysql     | use                        |
            mysql     | use `never closed          |
            mysql     | select a from t use index  |
            sqlserver | use [my shop] select 1     | my shop
            sqlserver | use [my ]]db]              | my ]db
            snowflake | use shop                   | SHOP
            snowflake | use database "Shop"        | Shop
            snowflake | use schema shop.sales      | SHOP
            snowflake | use schema sales           |
            snowflake | use warehouse big          |
            snowflake | use database identifier(?) |
            """)
    void readsTheDatabaseOfUse(String dialect, String sql, String database) {
        assertThat(DatabaseSwitch.afterUse(sql, Dialect.parse(dialect))).isEqualTo(database);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql      | SET autocommit=0;                   | false
            mysql      | set @@autocommit := 1               | true
            mysql      | set @@session.autocommit = 'OFF'    | false
            mysql      | set session `autocommit` = "on"     | true
            h2         | SET AUTOCOMMIT /* c */ FALSE        | false
            unknown    | set autocommit to true              | true
            mysql      | set autocommit = @before            |
            mysql      | set autocommit = 1 - 1              |
            mysql      | set @autocommit = 0                 |
            postgresql | SET autocommit_before_ddl = false   |
            standard   | SET TRANSACTION AUTOCOMMIT DDL OFF  |
            """)
    void readsAutoCommitOnlyFromItsOwnSetting(String dialect, String sql, Boolean on) {
        assertThat(DatabaseSwitch.autoCommitAfter(sql, Dialect.parse(dialect))).isEqualTo(on);
    }
}
