package io.jdbcstat.show.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Period;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AbridgementTest {
    private final Snapshot whole = SampleSnapshots.large(40);

    @ParameterizedTest
    @ValueSource(ints = {2, 10, Integer.MAX_VALUE})
    void whatIsLeftReadsBackWithEveryTotal(int named) throws IOException {
        String json = SampleSnapshots.toJson(new Abridgement(1, 1, named).of(whole));
        Snapshot abridged = SampleSnapshots.fromJson(json);

        List<ToDoubleFunction<Snapshot>> totals = List.of(
                snapshot -> Period.whole(snapshot).totalTime(),
                snapshot -> Period.whole(snapshot).calls(),
                snapshot -> Period.last(snapshot, Duration.ofMinutes(5)).totalTime(),
                snapshot -> snapshot.windows().stream()
                        .mapToDouble(Window::timeSpent)
                        .sum(),
                snapshot -> snapshot.endpoints().stream()
                        .flatMap(endpoint -> endpoint.byStatement().stream())
                        .mapToDouble(EndpointStatement::totalExecTime)
                        .sum());
        assertThat(totals)
                .allSatisfy(total -> assertThat(total.applyAsDouble(abridged))
                        .isCloseTo(total.applyAsDouble(whole), withinPercentage(1e-6)));
        assertThat(abridged.statements()).hasSize(Math.min(named, 40) + 1);
        assertThat(abridged.statements())
                .map(StatementStats::key)
                .containsAll(abridged.windows().get(0).statements().stream()
                        .map(WindowRow::key)
                        .toList());
    }

    @Test
    void onlyTheCostliestKeepTheirStacksAndAllTheirLines() {
        Snapshot abridged = new Abridgement(3, 5, Integer.MAX_VALUE).of(whole);

        assertThat(abridged.statements().subList(0, 40))
                .allMatch(row -> row.callSites().size() == 2)
                .filteredOn(row -> !row.callSites().get(0).stacks().isEmpty())
                .containsExactlyInAnyOrderElementsOf(whole.statements().stream()
                        .sorted((a, b) -> Double.compare(b.totalExecTime(), a.totalExecTime()))
                        .limit(3)
                        .toList());
        assertThat(abridged.windows())
                .allMatch(window -> window.folded() && window.statements().size() == 6);
    }
}
