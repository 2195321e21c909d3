package io.jdbcstat.sql.display;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SqlLayoutTest {
    @Test
    void clausesStartLinesAndSubqueriesAreIndented() {
        String expected = """
                select o.id, extract(year from o.born),
                  o.address, o.city
                from owners o
                left join pets p on o.id = p.owner_id
                where o.born between ? and ?
                  and exists (
                    select ?
                    from visits v
                    where v.pet_id = p.id
                  )
                order by o.id""";
        String text = expected.replaceAll("\\s+", " ").replace("( ", "(").replace(" )", ")");
        assertThat(SqlLayout.of(text, 40)).isEqualTo(expected);
    }

    @Test
    void textThatFitsStaysOnOneLine() {
        assertThat(SqlLayout.of("select a from t", 40)).isEqualTo("select a from t");
    }

    @Test
    void onlyWhiteSpaceChanges() throws IOException {
        for (String text : Samples.texts()) {
            assertThat(SqlLayout.of(text, 40).replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
        }
    }
}
