package io.jdbcstat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTypesTest {
    /** Each has its number as its type. The second is null, and the third begins with a wildcard. */
    private static final ValueTypes.Markers MARKERS = new ValueTypes.Markers() {
        @Override
        public String type(int marker) {
            return "t" + marker;
        }

        @Override
        public boolean isNull(int marker) {
            return marker == 1;
        }

        @Override
        public boolean beginsWithWildcard(int marker) {
            return marker == 2;
        }
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select ?, 'secret', -7, 12345678901, 1.5, true  | t0;unknown literal;int4 literal;int8 literal;numeric literal;bool literal
            select a from t where a in (?, ?, ?) and b = ?  | t0;t3
            select a from t where a in (-1.5, 2) limit ?    | numeric literal;t0
            select 1 where a = ? or a = ? or a = ? limit ?  | int4 literal;t0;t3
            insert into t values (?, 'x', ?), (?, 'y', ?)   | t0,unknown literal,t1
            select a where (a, b) in ((?, ?), (?, ?)) and ? | t0,t1;t4
            select a where a = any(array[?, ?]) and b = ?   | t0;t2
            select /*+ H('x') */ a /* ? */ ?? ?, '?', ?     | t0;unknown literal;t1
            update t set a = ?, b = ?, c = null             | t0;t1;unknown literal null
            select a where a = ? and (? is null or b = ?)   | t0;t1 null;t2
            select a like ?, b = ?, c ilike ? escape ''     | t0 prefix;t1;t2 infix;unknown literal
            select a like lower(concat('%', ?)), b like 'x%' | unknown literal infix;t0;unknown literal prefix
            """)
    void eachValueOfTheNormalisedTextHasOneEntry(String sql, String expected) {
        assertThat(ValueTypes.of(sql, MARKERS, ";")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2147483647, int4",
        "-2147483648, int4",
        "2147483648, int8",
        "- 2_147_483_649, int8",
        "000000000000000000000007, int4",
        "1541815603606036480, int8",
        "9223372036854775807, int8",
        "-9223372036854775808, int8",
        "9223372036854775808, numeric",
        "100000000000000000000000000000, numeric",
        "1e3, numeric"
    })
    void aNumberHasTheSmallestTypeThatHoldsIt(String number, String type) {
        assertThat(ValueTypes.of("select a from t where id = " + number, MARKERS, ";"))
                .isEqualTo(type + " literal");
    }

    @Test
    void nothingIsSaidOfATextWithoutValuesOrWithTooMany() {
        assertThat(ValueTypes.of("select a from t", MARKERS, ";")).isNull();
        assertThat(ValueTypes.of("select f(" + "'a', ".repeat(1000) + "1)", MARKERS, ";"))
                .isNull();
    }

    @Test
    void aMalformedTextGivesNothingAway() {
        assertThat(ValueTypes.of("select a from t where b in (1, 'secret", MARKERS, ";"))
                .doesNotContain("secret");
    }
}
