package io.jdbcstat.show.text;

import static io.jdbcstat.stats.SampleSnapshots.NOW;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepTextTest {
    private static final List<StatementStats> ROWS = Stream.of("select a", "select b", "select c")
            .map(query -> row(query).build())
            .toList();

    @Test
    void anOldExamplesLoopIsShownOnceWithItsSums() {
        assertThat(lines(0, 0, 1, 2, 1, 2, 1, 2, 1))
                .containsExactly(
                        "start calls exec rows gap loop query",
                        "(0 before the first statement)",
                        "0 1 1ms 2 9ms select a",
                        "10ms 4 4ms 8 27ms ┌ select b",
                        "20ms 3 3ms 6 27ms └ select c",
                        "(29ms after the last statement)");
    }

    @Test
    void anOldExampleSaysHowMuchWasCut() {
        assertThat(lines(7, 0, 1))
                .containsExactly(
                        "start calls exec rows gap query",
                        "(0 before the first statement)",
                        "0 1 1ms 2 9ms select a",
                        "10ms 1 1ms 2 0 select b",
                        "(89ms with 7 more steps, which were not kept)");
    }

    @Test
    void eachThreadHasItsOwnLinesAndGaps() {
        List<RequestStep> steps = List.of(
                new RequestStep(ROWS.get(0).key(), 0, 1, 30, 2, 1),
                new RequestStep(ROWS.get(1).key(), 10, 1, 30, 2, 2),
                new RequestStep(ROWS.get(2).key(), 50, 1, 1, 2, 1));
        assertThat(lines(steps, 0))
                .containsExactly(
                        "thread start calls exec rows gap query",
                        "(0 before the first statement)",
                        "1 0 1 30ms 2 20ms select a",
                        "1 50ms 1 1ms 2 0 select c",
                        "2 10ms 1 30ms 2 0 select b",
                        "(49ms after the last statement)");
    }

    /** A request of 100 ms, with a step of 1 ms every 10 ms. */
    private static List<String> lines(int missing, int... statements) {
        List<RequestStep> steps = IntStream.range(0, statements.length)
                .mapToObj(i -> new RequestStep(ROWS.get(statements[i]).key(), 10.0 * i, 1, 1, 2, 1))
                .toList();
        return lines(steps, missing);
    }

    private static List<String> lines(List<RequestStep> steps, int missing) {
        Page page = new Page(100);
        StepText.add(
                page,
                new RequestExample(NOW, 100, steps.size() + missing, steps, missing),
                new Catalog(SampleSnapshots.of().withStatements(ROWS)));
        return page.lines().stream()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }
}
