package io.jdbcstat.record.probe.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import org.junit.jupiter.api.Test;

class SamplerTest {
    @Test
    void countOfAnEndlessStretchStopsAtItsLimitAndLeavesTheWeightAlone() {
        Policy policy = Channel.create(Settings.of("sample_rate=0.5"), new Clock(), 1, new Log())
                .status()
                .policy;
        Sampler sampler = new Sampler(1, 0);
        do {
            sampler.draw(policy, null, false, false);
        } while (sampler.mode != Sampler.SENDS);
        Context context = new Context(StatementHandle.other(), 0);

        for (int before = 0; before < 70_000; before++) {
            long header = sampler.weight | sampler.countDrawn(context);
            assertThat(Event.scale(header)).isEqualTo(2);
            assertThat(Event.sameBefore(header)).isEqualTo(Math.min(before, 1023));
            assertThat(Event.allBefore(header)).isEqualTo(Math.min(before, 1023));
        }
    }

    @Test
    void turnOfATestIsNoCountOfWhatWasDrawn() {
        long header = Event.ALONE | Event.INEXACT | Event.inTurn(5000);

        assertThat(Event.turn(header)).isEqualTo(5000);
        assertThat(Event.sameBefore(header)).isZero();
        assertThat(Event.allBefore(header)).isZero();
    }
}
