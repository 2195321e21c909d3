package io.jdbcstat.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            HikariPool-1 => HikariPool-1
            shop@eu-1: zone=b => shop@eu-1: zone=b
            pool-jdbc:postgresql://db/shop?user=ann&password=secret => pool-postgresql://db:5432/shop
            pool jdbc:sqlserver://db;password={a secret} timed out => pool sqlserver://db:1433 timed out
            jdbc:oracle:thin:ann/secret@db:1521:ORCL => oracle://db:1521/ORCL
            jdbc:h2:mem:shop;PASSWORD=secret => h2:mem:shop
            mysql://ann:secret@db/shop => mysql://db:3306/shop
            shop ann:secret@db => shop ann:?@db
            ann/se@cret@db => ann/?@db
            host=db password=secret user=ann => host=db password=? user=ann
            shop-api_key=secret => shop-api_key=?
            """)
    void onlyCredentialsGo(String text, String shown) {
        assertThat(Credentials.removedFrom(text)).isEqualTo(shown);
        assertThat(Credentials.removedFrom(shown)).isEqualTo(shown);
    }
}
