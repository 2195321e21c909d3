package io.jdbcstat.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.junit.jupiter.api.Test;

class StripeTest {
    private static final long LATER = 3_000_000_000L;

    private final Stripe stripe = new Stripe(16);

    @Test
    void slotsThatWereClaimedAndNeverFilledAreCountedAndTheRestIsSaved() throws ReflectiveOperationException {
        Event first = event();
        Event second = event();
        claimSlot();
        stripe.queue.offer(first);
        claimSlot();
        stripe.queue.offer(second);
        MpscAtomicArrayQueue<Event> old = stripe.queue;

        assertThat(stripe.poll()).isNull();
        assertThat(stripe.replaceIfStuck(0)).isNull();
        assertThat(stripe.replaceIfStuck(LATER)).containsExactly(first, second);
        assertThat(stripe.abandoned()).isEqualTo(2);
        assertThat(old.offer(event())).as("a late producer is refused").isFalse();
        assertThat(stripe.queue.offer(first)).isTrue();
        assertThat(stripe.poll()).isSameAs(first);
    }

    @Test
    void queueThatMovesIsKept() {
        stripe.queue.offer(event());
        assertThat(stripe.replaceIfStuck(0)).isNull();
        assertThat(stripe.replaceIfStuck(LATER)).isNull();
    }

    private static Event event() {
        return new Sample(Series.other(), 1, 1);
    }

    /** The first half of an offer. */
    private void claimSlot() throws ReflectiveOperationException {
        Method claim = Class.forName(MpscAtomicArrayQueue.class.getName() + "ProducerIndexField")
                .getDeclaredMethod("casProducerIndex", long.class, long.class);
        claim.setAccessible(true);
        long index = stripe.queue.currentProducerIndex();
        claim.invoke(stripe.queue, index, index + 1);
    }
}
