package io.jdbcstat.stats.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnsPageTest {
    private static final Pattern NAME = Pattern.compile("`([\\w*]+)`");
    private static final List<String> STATISTICS =
            List.of("total", "min", "max", "mean", "stddev", "p50", "p95", "p99");

    static Stream<Arguments> sections() {
        return Stream.of(
                arguments(
                        "Statements",
                        Columns.STATEMENT,
                        List.of(
                                "errors_by_sqlstate",
                                "call_sites",
                                "slow_examples",
                                "wait_profile",
                                "parameter_types",
                                "bindings")),
                arguments("Call sites", Columns.CALL_SITE, List.of("stacks")),
                arguments("Slow examples", Columns.SLOW_EXAMPLE, List.of("stack")),
                arguments("Wait profile", Columns.WAIT_PROFILE, List.of()),
                arguments("Info", Columns.INFO, List.of("drivers", "restored_runs")),
                arguments("Drivers", Columns.DRIVER, List.of()),
                arguments("Activity", Columns.ACTIVITY, List.of("writes", "stack")),
                arguments("Incidents", Columns.INCIDENT, List.of("holders", "waiters")),
                arguments("Findings", Columns.FINDING, List.of("evidence", "stack")),
                arguments("Transactions", Columns.TRANSACTION, List.of()),
                arguments("Pools", Columns.POOL, List.of("borrow_sites")),
                arguments("Borrow sites", Columns.BORROW_SITE, List.of("stacks")),
                arguments("Endpoints", Columns.ENDPOINT, List.of("by_statement", "examples")),
                arguments(
                        "An endpoint's statements",
                        Columns.ENDPOINT_STATEMENT,
                        List.of("other_call_sites", "fixture_calls", "other_thread_calls")),
                arguments("Example requests", Columns.REQUEST_EXAMPLE, List.of("steps")),
                arguments("Steps", Columns.REQUEST_STEP, List.of()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sections")
    void sectionDefinesExactlyTheDeclaredColumns(String title, List<Column<?>> columns, List<String> nested)
            throws IOException {
        List<String> defined = Files.readAllLines(Path.of("../docs/columns.md")).stream()
                .dropWhile(line -> !line.endsWith("# " + title))
                .skip(1)
                .takeWhile(line -> !line.startsWith("#"))
                .filter(line -> line.startsWith("| `"))
                .flatMap(row ->
                        NAME.matcher(row.substring(0, row.indexOf('|', 1))).results())
                .map(name -> name.group(1))
                .flatMap(name -> STATISTICS.stream()
                        .map(statistic -> name.replace("*", statistic))
                        .distinct())
                .toList();
        assertThat(defined)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(columns.stream().map(Column::name), nested.stream())
                                .toList());
    }
}
