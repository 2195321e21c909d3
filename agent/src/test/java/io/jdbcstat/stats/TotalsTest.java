package io.jdbcstat.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TotalsTest {
    private static final Totals SOME = Totals.NONE.with(Figure.CALLS, 2.5).with(Figure.ROWS, 10);

    @Test
    void everyFigureAddsAndSubtracts() {
        for (Figure figure : Figure.ALL) {
            Totals more = Totals.NONE.with(figure, 4);

            assertThat(SOME.plus(more).get(figure)).isEqualTo(SOME.get(figure) + 4);
            assertThat(SOME.plus(more).minus(SOME)).isEqualTo(more);
            assertThat(more.plus(SOME).minus(more)).isEqualTo(SOME);
        }
    }

    @Test
    void aGainIsNeverNegative() {
        assertThat(SOME.minus(SOME.with(Figure.CALLS, 9).with(Figure.ROWS, 3)))
                .isEqualTo(Totals.NONE.with(Figure.ROWS, 7));
    }

    @Test
    void aFrozenValueDoesNotFollowTheRunningOne() {
        RunningTotals running = new RunningTotals(Figure.OF_STATEMENT);
        Figure.OF_STATEMENT.forEach(figure -> running.add(figure, SOME.get(figure)));
        Totals frozen = running.toTotals();
        running.add(Figure.CALLS, 1);

        assertThat(frozen).isEqualTo(SOME);
        assertThat(running.get(Figure.CALLS)).isEqualTo(3.5);
    }
}
