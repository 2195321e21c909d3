package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.show.text.Catalog;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.analysis.Waterfall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long requests, through the probe and the aggregator. Each letter or word is a select of its own. */
class ExampleRequestsTest {
    private final TestPipeline pipeline = new TestPipeline("sample_rate=1");
    private final Map<String, StandIn> prepared = new HashMap<>();
    private int sent;

    @ParameterizedTest
    @ValueSource(ints = {2, 8, 70, 150, 400})
    void aLoopOfAnyWidthStandsOnceWithItsTrueCount(int width) {
        RequestExample example = request(() -> {
            send("first", MILLIS);
            times(40, () -> IntStream.range(0, width).forEach(i -> send("c" + letters(i), 50 * MICROS)));
            send("slow", 300 * MILLIS);
        });

        List<String> lines = lines(example);
        assertThat(lines).hasSize(width + 2).startsWith("first 1", "┌ca 40").endsWith("slow 1");
        assertThat(lines.subList(1, width + 1)).allMatch(line -> line.matches("[┌│└]c[a-z]+ 40"));
        assertThat(example.steps().get(width + 1).totalExecTime()).isEqualTo(300);
    }

    @Test
    void aLoopsRoundsMayDifferAndLoopsMayBeNested() {
        RequestExample example = request(() -> {
            send("h");
            times(300, () -> {
                send("o");
                times(1 + sent % 5, () -> send("pv"));
            });
            send("z");
        });

        assertThat(lines(example)).hasSize(5).startsWith("h 1", "┌o 300").endsWith("z 1");
    }

    @Test
    void aRareBranchJoinsItsLoop() {
        assertThat(lines(request(() -> {
                    times(100, () -> send("ab"));
                    send("axb");
                    times(99, () -> send("ab"));
                })))
                .containsExactly("┌a 200", "│b 200", "└x 1");
    }

    @Test
    void aStatementThatOnlyRecursIsNoLoop() {
        assertThat(lines(request(() -> send("uabcudefughi")))).hasSize(12).allMatch(line -> line.matches("[a-z] 1"));
    }

    @Test
    void twoLoopsThatShareAStatementStayApart() {
        assertThat(lines(request(() -> {
                    times(50, () -> send("ab"));
                    send("cdefgh");
                    times(60, () -> send("az"));
                })))
                .containsExactly("┌a 50", "└b 50", "c 1", "d 1", "e 1", "f 1", "g 1", "h 1", "┌a 60", "└z 60");
    }

    @Test
    void theLongestExecutionShowsAfterMoreStatementsThanARequestKeeps() {
        RequestExample example = request(() -> {
            IntStream.range(0, 700).forEach(i -> send("c" + letters(i), MILLIS));
            send("slow", 300 * MILLIS);
            IntStream.range(700, 900).forEach(i -> send("c" + letters(i), MILLIS));
        });

        assertThat(lines(example)).contains("slow 1", "<other> 381").hasSize(521);
    }

    /** Every execution is in a step, and every moment of the request in one figure. */
    private RequestExample request(Runnable work) {
        pipeline.request("GET /a", () -> {
            pipeline.pass(7 * MILLIS);
            work.run();
        });
        RequestExample example = pipeline.endpoint("GET /a").examples().get(0);
        Waterfall waterfall = Waterfall.of(example);
        assertThat(example.steps().stream().mapToLong(RequestStep::calls).sum()).isEqualTo(sent);
        assertThat(example.steps().stream().mapToLong(RequestStep::rows).sum()).isEqualTo(2L * sent);
        assertThat(waterfall.before()).isEqualTo(7);
        assertThat(7
                        + waterfall.after()
                        + example.steps().stream()
                                .mapToDouble(step -> step.totalExecTime() + step.gap())
                                .sum())
                .isCloseTo(example.requestTime(), within(0.001));
        return example;
    }

    private void send(String letters) {
        letters.chars().forEach(letter -> send(Character.toString(letter), 50 * MICROS));
    }

    private void send(String column, long nanos) {
        pipeline.query(
                prepared.computeIfAbsent(column, name -> pipeline.prepare("select " + name + " from t")), nanos, 2);
        pipeline.pass(10 * MICROS);
        if (++sent % 1000 == 0) {
            pipeline.snapshot();
        }
    }

    private List<String> lines(RequestExample example) {
        Catalog catalog = new Catalog(pipeline.snapshot());
        return Waterfall.of(example).lines().stream()
                .map(line ->
                        line.loop() + catalog.query(line.step().key().queryId()).replaceAll("select | from t", "") + " "
                                + line.step().calls())
                .toList();
    }

    private static String letters(int number) {
        return (number < 26 ? "" : letters(number / 26)) + (char) ('a' + number % 26);
    }

    private static void times(int rounds, Runnable round) {
        IntStream.range(0, rounds).forEach(i -> round.run());
    }
}
