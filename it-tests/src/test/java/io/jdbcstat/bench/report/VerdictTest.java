package io.jdbcstat.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    @ParameterizedTest
    @CsvSource({
        "0.996, 0.998, 1.001, 0.003, MET",
        "1.01,  1.02,  1.03,  0.03,  NOT_RESOLVED",
        "0.99,  0.997, 1.001, 0.003, NOT_RESOLVED",
        "0.97,  0.98,  0.99,  0.03,  NOT_RESOLVED",
        "0.88,  0.9,   0.92,  0.03,  MISSED",
        "NaN,   NaN,   NaN,   NaN,   NOT_RESOLVED"
    })
    void throughputNeedsTheResolution(double low, double median, double high, double resolution, Verdict expected) {
        assertThat(Verdict.keeps(new Interval(low, median, high), 0.995, resolution))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.4, MET", "0.3, 0.5, NOT_RESOLVED", "0.41, 0.5, MISSED", "NaN, NaN, NOT_RESOLVED"})
    void aLimitNeedsTheWholeInterval(double low, double high, Verdict expected) {
        assertThat(Verdict.atMost(new Interval(low, (low + high) / 2, high), 0.4))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1.02, 1.06, 0.05, MET", "1.02, 1.06, 0.01, MISSED", "1, 1.06, 0.01, NOT_RESOLVED"})
    void latencyMayLieInsideTheNoise(double low, double high, double resolution, Verdict expected) {
        assertThat(Verdict.atMostOrInNoise(new Interval(low, (low + high) / 2, high), 1.01, resolution))
                .isEqualTo(expected);
    }
}
