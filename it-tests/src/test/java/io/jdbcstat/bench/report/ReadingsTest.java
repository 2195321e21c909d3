package io.jdbcstat.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingsTest {
    /** The ranks are those of the sign test at 5%. */
    @ParameterizedTest
    @CsvSource({"1,1,1,1", "5,1,3,5", "6,1,3.5,6", "9,2,5,8", "12,3,6.5,10", "20,6,10.5,15", "100,40,50.5,61"})
    void intervalIsBetweenTheRightRanks(int n, double low, double median, double high) {
        double[] descending = IntStream.range(0, n).mapToDouble(i -> n - i).toArray();
        assertThat(Readings.of(descending).interval()).isEqualTo(new Interval(low, median, high));
    }

    @Test
    void intervalCoversTheMedianOfASkewedDistribution() {
        Random random = new Random(1);
        int covered = 0;
        for (int run = 0; run < 4000; run++) {
            Interval interval = Readings.of(DoubleStream.generate(random::nextExponential)
                            .limit(17)
                            .toArray())
                    .interval();
            covered += interval.low() <= Math.log(2) && Math.log(2) <= interval.high() ? 1 : 0;
        }
        assertThat(covered / 4000.0).isBetween(0.94, 0.965);
    }

    @Test
    void pairingCancelsDrift() {
        Readings baseline = Readings.of(100, 400, 200);
        assertThat(Readings.of(50, 200, 100).over(baseline).interval()).isEqualTo(Interval.exactly(0.5));
        assertThat(Readings.of(103, 403, 203).minus(baseline).interval()).isEqualTo(Interval.exactly(3));
    }

    @Test
    void roundsWithoutAFigureAreLeftOut() {
        assertThat(Readings.of(2, Double.NaN, 1).over(Readings.of(1, 1, 0)).interval())
                .isEqualTo(Interval.exactly(2));
        assertThat(Readings.of().interval().show(1)).isEqualTo("-");
    }
}
