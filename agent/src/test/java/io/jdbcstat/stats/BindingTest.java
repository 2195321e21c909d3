package io.jdbcstat.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.analysis.Sums;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BindingTest {
    private static final StatementStats ROW = SampleSnapshots.row("select a from t where b = ? and c = ?")
            .calls(3, 1)
            .build();

    @Test
    void theyAreWrittenAndReadBack() throws IOException {
        StatementStats row = boundWith("int8", "numeric");
        String json = json(row);

        assertThat(json).contains("\"parameter_types\":[\"int8\",\"unknown literal\"],\"bindings\"");
        assertThat(SampleSnapshots.fromJson(json).statements().get(0).bindings())
                .isEqualTo(row.bindings());
        assertThat(json(ROW)).contains("\"parameter_types\":null");
    }

    @Test
    void aSumKeepsEachWayOnceUpToTheBound() {
        assertThat(Sums.of(boundWith("int2", "int4"), boundWith("int4", "int8", "numeric", "float8"))
                        .bindings())
                .map(binding -> binding.types().get(0))
                .containsExactly("int2", "int4", "int8", "numeric");
    }

    @Test
    void aRowThatIsFoldedIntoOthersLosesThem() {
        assertThat(boundWith("int8")
                        .as(StatementKey.OTHER, StatementKey.OTHER_QUERY, true)
                        .bindings())
                .isEmpty();
    }

    private static StatementStats boundWith(String... types) {
        return ROW.withBindings(Stream.of(types)
                .map(type -> Binding.of(List.of(type, "unknown literal"), "a.B.c(B.java:1)"))
                .toList());
    }

    private static String json(StatementStats row) {
        return SampleSnapshots.toJson(SampleSnapshots.of().withStatements(List.of(row)));
    }
}
