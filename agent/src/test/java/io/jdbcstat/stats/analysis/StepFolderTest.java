package io.jdbcstat.stats.analysis;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.StepFolder.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepFolderTest {
    private static final long MS = 1_000_000;

    private final StepFolder folder = new StepFolder();

    @Test
    void anyOrderOnAnyThreadsKeepsEachStatementsCallsInFewSteps() {
        Random random = new Random(1);
        for (int request = 0; request < 300; request++) {
            List<Trace> traces = traces(1 + random.nextInt(request % 2 == 0 ? 12 : 300));
            int threads = 1 + random.nextInt(request % 7 == 0 ? 400 : 3);
            Map<StatementKey, Long> calls = new HashMap<>();
            for (int i = 0, at = 0, length = random.nextInt(2000); i < length; i++) {
                if (i % 12 == 0) {
                    folder.onThread(random.nextInt(threads));
                }
                at = random.nextInt(5) == 0 ? random.nextInt(traces.size()) : (at + 1) % traces.size();
                folder.add(traces.get(at), i * MS, MS, 1, 0);
                calls.merge(traces.get(at).statement, 1L, Long::sum);
            }

            List<RequestStep> steps = folder.steps(0);
            assertThat(steps.stream().collect(toMap(RequestStep::key, RequestStep::calls, Long::sum)))
                    .isEqualTo(calls);
            assertThat(steps).hasSize(folder.size()).hasSizeLessThanOrEqualTo(Math.max(200, traces.size()));
            folder.clear();
        }
    }

    @Test
    void eachThreadsLoopIsItsOwn() {
        List<Trace> traces = traces(2);
        for (int i = 0; i < 1200; i++) {
            folder.onThread(7 + i / 12 % 2);
            folder.add(traces.get(i % 2), i * MS, MS, 1, 0);
        }

        assertThat(folder.steps(0))
                .extracting(RequestStep::thread, RequestStep::calls)
                .containsExactly(tuple(1L, 300L), tuple(1L, 300L), tuple(2L, 300L), tuple(2L, 300L));
    }

    @Test
    void shortOfMemoryItKeepsTheCostliestOfBeforeAndAfter() {
        List<Trace> traces = traces(100);
        for (int i = 0; i < 100; i++) {
            folder.add(traces.get(i), i * 1000L * MS, i == 20 || i == 90 ? 300 * MS : MS, 1, 0);
            if (i >= 50) {
                folder.keepCostliest();
                assertThat(folder.size()).isLessThanOrEqualTo(17);
            }
        }

        List<RequestStep> steps = folder.steps(0);
        assertThat(steps.stream().mapToLong(RequestStep::calls).sum()).isEqualTo(100);
        assertThat(steps)
                .filteredOn(step -> step.totalExecTime() == 300)
                .extracting(RequestStep::key)
                .containsExactly(traces.get(20).statement, traces.get(90).statement);
    }

    private static List<Trace> traces(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Trace(new StatementKey(10 + i, "db", null, true)))
                .toList();
    }
}
