package io.jdbcstat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.url.JdbcUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseSwitchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql://a:3306,b:3306/shop | mysql://a:3306,b:3306/other
            mariadb://db:3306          | mariadb://db:3306/other
            sqlserver://[::1]:7/a/b    | sqlserver://[::1]:7/other
            sybase://db:5000/shop      | sybase://db:5000/other
            mysql                      | mysql:///other
            mysql:///shop              | mysql:///other
            postgresql://db:5432/shop  | postgresql://db:5432/shop
            clickhouse://db:8123/shop  | clickhouse://db:8123/shop
            h2:mem:shop                | h2:mem:shop
            unknown                    | unknown
            """)
    void labelFollowsWhereAConnectionCanSwitch(String before, String after) {
        assertThat(JdbcUrl.labelAfterSwitch(before, "other")).isEqualTo(after);
    }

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
}
