package io.jdbcstat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ShownTextsTest {
    private final Map<String, Long> idByText = new HashMap<>();
    private final Map<Long, String> textById = new HashMap<>();

    @TestFactory
    List<DynamicTest> statementsShowTheTextOfTheirGroup() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        List<Dialect> dialects = List.of();
        List<String> statements = new ArrayList<>();
        List<String> lines = new ArrayList<>(CaseFiles.lines("shown-texts.txt"));
        lines.addAll(CaseFiles.lines("generated-sql.txt"));
        lines.addAll(CaseFiles.lines("hidden-values.txt"));
        for (String line : lines) {
            if (line.startsWith("[")) {
                dialects = Arrays.stream(line.substring(1, line.length() - 1).split(" "))
                        .map(Dialect::parse)
                        .toList();
            } else if (line.startsWith("=>")) {
                for (String statement : statements) {
                    tests.add(test(statement, dialects, line.substring(2).strip()));
                }
                statements.clear();
            } else if (!line.isEmpty()) {
                statements.add(line);
            }
        }
        assertThat(statements).as("statements with no expected text").isEmpty();
        return tests;
    }

    private DynamicTest test(String statement, List<Dialect> dialects, String expected) {
        return dynamicTest(statement, () -> {
            for (Dialect dialect : dialects) {
                NormalisedSql result =
                        Invariants.check(statement.replace('␤', '\n').replace('␍', '\r'), dialect);
                assertThat(result.text()).as("%s in %s", statement, dialect).isEqualTo(expected);
                assertThat(idByText.computeIfAbsent(expected, unused -> result.id()))
                        .as("the id of %s in %s", statement, dialect)
                        .isEqualTo(result.id());
                assertThat(textById.computeIfAbsent(result.id(), unused -> expected))
                        .isEqualTo(expected);
                NormalisedSql again = new Normaliser().renormalise(expected, dialect);
                assertThat(again.text()).as("read again in %s", dialect).isEqualTo(expected);
                assertThat(again.id())
                        .as("%s read again in %s", expected, dialect)
                        .isEqualTo(result.id());
            }
        });
    }
}
