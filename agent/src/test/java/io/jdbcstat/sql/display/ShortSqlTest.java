package io.jdbcstat.sql.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShortSqlTest {
    private static final String USERS = "select u.id, u.created_timestamp, u.first_name, u.last_name%s"
            + " from user_entity u where u.username = ? and u.realm_id = ? order by u.%s";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            50 | select o.id from owners o | select o.id from owners o
            50 | select o.id, o.address, o.city, p.name from owners o left outer join pets p on o.id = p.owner_id where o.id = ? | select … from owners left join pets where id = ?
            40 | select o.id, o.address, o.city, p.name from owners o left join pets p on o.id = p.owner_id where o.id = ? | select … from owners … where id = ?
            45 | select count(o1_0.id) as n from owners o1_0 where o1_0.city = ? | select count(id) from owners where city = ?
            40 | select extract(year from o.placed), sum(o.total) from shop.orders o where o.paid | select … from shop.orders where paid
            45 | select a.first_name, a.last_name from a where a.x is distinct from ? | select … from a where x is distinct from ?
            50 | select [t].[first name], [t].[from], [t].[id] from [dbo].[people] as [t] where [t].[id] = ? | select … from [dbo].[people] where [id] = ?
            45 | insert into visits (description, pet_id, visit_date, id) values (...) | insert into visits (…) values (...)
            55 | update owners set address = ?, city = ?, first_name = ?, last_name = ? where id = ? | update owners set address = ?, city = ? … where id = ?
            60 | select count(*) from (select i.id, i.total, i.customer_id from invoice i where i.id > ?) as x | select count(*) from (select … from invoice where id > ?)
            70 | with recent (id) as (select o.id, o.total, o.customer_id from orders o) select r.id from recent r | with recent as (select … from orders) select id from recent
            60 | select j.id, j.payload, j.created from jobs j where j.state = ? order by j.id for update | select … from jobs where state = ? order by id for update
            62 | select count(g.id) from keycloak_group g where g.realm_id = ? and g.type = ? and g.parent_group = ? | select count(id) from keycloak_group where realm_id = ? …
            30 | select a1_0.id, a1_0.name, a1_0.description, a1_0.ano... [cut] | select id, name, description …
            """)
    void showsTablesAndConditions(int width, String text, String expected) {
        assertThat(ShortSql.of(text, width)).isEqualTo(expected);
    }

    @Test
    void textsThatWouldReadAlikeKeepWhatSetsThemApart() {
        String plain = USERS.formatted("", "id");
        String withEmail = USERS.formatted(", u.email", "id");
        String byAge = USERS.formatted("", "age");
        assertThat(ShortSql.of(plain, 65)).isEqualTo(ShortSql.of(withEmail, 65)).isEqualTo(ShortSql.of(byAge, 65));

        Map<String, String> shortened = ShortSql.ofAll(List.of(plain, withEmail, byAge, plain), 65);

        assertThat(shortened.get(withEmail)).isEqualTo("select … email from user_entity where username = ? …");
        assertThat(shortened.get(byAge)).isEqualTo("select … from user_entity where username = ? … order by age");
        assertThat(shortened.values()).hasSize(3).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {45, 60, 100})
    void hundredsOfWideSelectsReadDifferentlyAndKeepTheirTableAndCondition(int width) {
        Map<Long, String> texts = new HashMap<>();
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            String columns = random.ints(12, 0, 20)
                    .mapToObj(n -> "o.amount" + "_in_cents".repeat(n % 9) + n)
                    .collect(joining(", "));
            texts.put(random.nextLong(), "select " + columns + " from orders o where o.customer = ?");
        }

        assertThat(ShortSql.byId(texts, width).values())
                .doesNotHaveDuplicates()
                .allMatch(form -> form.length() <= width && form.contains("from orders where customer = ?"));
    }

    @Test
    void textsThatDifferedOnlyInWhatWasCutEndInTheirIds() {
        String cut = "select a, ... [cut] from t";

        assertThat(ShortSql.byId(Map.of(0xabcdL << 48, cut, 0x1234L << 48, cut), 50)
                        .values())
                .containsExactlyInAnyOrder(cut + " #abcd", cut + " #1234");
    }

    @Test
    void theTableIsTheLastToGo() {
        String nested =
                "select distinct first_name, last_name from (select first_name, last_name from (select first_name, last_name from %s) a) b";

        assertThat(ShortSql.of(nested.formatted("people"), 36)).isEqualTo("select … people");
        assertThat(ShortSql.of(nested.formatted("people_of_the_northern_region_of_the_country_archive"), 26))
                .isEqualTo("select … …_country_archive");
    }

    @Test
    void anyTextFitsAnyWidth() throws IOException {
        for (String text : Samples.texts()) {
            for (int width : new int[] {0, 1, 2, 20, 61}) {
                String shortened = ShortSql.of(text, width);
                assertThat(shortened.length()).as(text).isLessThanOrEqualTo(width);
                assertThat(UTF_8.newEncoder().canEncode(shortened)).as(text).isTrue();
            }
        }
    }

    @Test
    void differentTextsReadDifferentlyInAnyOrder() throws IOException {
        List<String> texts = new ArrayList<>(Samples.texts());
        Map<String, String> shortened = ShortSql.ofAll(texts, 50);
        assertThat(shortened.values()).doesNotHaveDuplicates().allMatch(form -> form.length() <= 50);
        Collections.reverse(texts);
        assertThat(ShortSql.ofAll(texts, 50)).isEqualTo(shortened);
    }
}
