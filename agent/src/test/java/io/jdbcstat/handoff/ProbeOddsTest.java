package io.jdbcstat.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProbeOddsTest {
    private final ProbeOdds odds = new ProbeOdds();

    @Test
    void aGrantedProbeStandsForTheRefusedOnes() {
        odds.settle(false, 8);
        odds.settle(false, 8);

        assertThat(odds.settle(true, 8)).isEqualTo(3);
    }

    @Test
    void theFloodBeforeThinningDoesNotRideOnAHeavySample() {
        for (int i = 0; i < 120; i++) {
            odds.settle(false, 8);
        }
        odds.startThinned();

        assertThat(odds.settle(true, 8)).isEqualTo(64);
    }
}
