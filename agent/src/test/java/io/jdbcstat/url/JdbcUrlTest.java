package io.jdbcstat.url;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.sql.CaseFiles;
import io.jdbcstat.sql.Dialect;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlTest {
    static List<String> cases() throws IOException {
        return CaseFiles.lines("urls.txt");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void readsLabelUserAndDialect(String line) {
        String[] fields = line.split(" ?\\| ?", -1);
        JdbcUrl expected = new JdbcUrl(fields[1], fields[2].isEmpty() ? null : fields[2], Dialect.parse(fields[3]));
        Properties properties = new Properties();
        for (String pair : fields.length > 4 ? fields[4].split(" ", -1) : new String[0]) {
            properties.setProperty(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        assertThat(JdbcUrl.parse(fields[0], properties)).as(fields[0]).isEqualTo(expected);
    }

    @Test
    void noUrlIsUnknown() {
        assertThat(JdbcUrl.parse(null)).isEqualTo(new JdbcUrl("unknown", null, Dialect.UNKNOWN));
    }

    @Test
    void resultIsBoundedAndOnOneLine() {
        JdbcUrl url = JdbcUrl.parse("jdbc:h2:mem:a\nb" + "c".repeat(1000) + ";USER=" + "u".repeat(1000));
        assertThat(url.label()).startsWith("h2:mem:a b").endsWith("[cut]").hasSize(UrlParser.MAX_LABEL_CHARS);
        assertThat(url.user()).hasSize(UrlParser.MAX_LABEL_CHARS);
        assertThat(JdbcUrl.parse("jdbc:h2:mem:" + "a".repeat(1 << 20)).label()).isEqualTo("h2");
    }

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
    @ValueSource(
            strings = {
                "jdbc:postgresql://ann:%s@db:5432/shop",
                "jdbc:postgresql://ann:%s@db/shop?user=bob&password=other",
                "jdbc:postgresql://db:5432/shop?user=ann&password=%s&ssl=true",
                "jdbc:postgresql:shop?password=%s",
                "jdbc:mysql://ann:%s@a,b/shop?useSSL=true",
                "jdbc:mysql://ann:%s@db",
                "jdbc:mysql://ann:%s@(host=a)/shop",
                "jdbc:mysql://address=(host=a)(password=%s)/shop",
                "jdbc:mysql://a,(host=b,password=%s)/shop",
                "jdbc:sqlserver://db;password={%s};databaseName=shop",
                "jdbc:sqlserver://db:1433;password=%s",
                "jdbc:sqlserver://ann:%s@db;databaseName=shop",
                "jdbc:oracle:thin:ann/%s@db:1521:shop",
                "jdbc:oracle:thin:ann/\"%s\"@//db:1521/shop",
                "jdbc:oracle:thin:ann/%s@(DESCRIPTION=(ADDRESS=(HOST=db)))",
                "jdbc:oracle:thin:@db/shop?password=%s",
                "jdbc:h2:mem:shop;PASSWORD=%s",
                "jdbc:h2:tcp://ann:%s@db/shop",
                "jdbc:db2://db:50000/shop:password=%s;",
                "jdbc:other://ann:%s@db:1/shop",
                "jdbc:sybase:Tds:db:5000/shop?password=%s",
                "jdbc:snowflake://db/?db=shop&password=%s",
                "jdbc:other:ann/%s"
            })
    void noPartOfAnUnescapedPasswordIsShown(String form) {
        List<String> pieces = List.of("zq", "zq", "97", "@", "/", ";", "?", ":", "=", "&", "#", "%", "//", " ");
        Random random = new Random(18);
        for (int i = 0; i < 3000; i++) {
            StringBuilder password = new StringBuilder();
            for (int n = 1 + random.nextInt(7); n > 0; n--) {
                password.append(pieces.get(random.nextInt(pieces.size())));
            }
            String url = form.replace("%s", password);
            JdbcUrl parsed = JdbcUrl.parse(url);
            assertThat(parsed.label() + " " + parsed.user()).as(url).doesNotContain("zq", "97");
        }
    }
}
