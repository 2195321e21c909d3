package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.queue.Policy;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's xorshift generator, and what it has drawn for the stretch that the thread is in. A stretch is a request's
 * first 512 events, or else 32 events. It is drawn as a whole, so that its loops can be seen.
 *
 * <p>At a numeric rate the chance is that rate. Under {@code auto} it is 1, or what holds the thread to 50,000 events a
 * second.
 */
public class Sampler {
    /** The stretch is drawn, and sends events. */
    public static final byte SENDS = 0;

    /** It is not drawn under {@code auto}: everything is timed, and added to tallies. */
    public static final byte TALLIES = 1;

    /** It is not drawn at a numeric rate: executions leave no trace, and the rest is added to tallies. */
    public static final byte SKIPS = 2;

    public static final int FIRST_OF_A_REQUEST = 512;

    private static final int STRETCH = 32;
    private static final int FIRST_REQUESTS = 4;
    private static final double NANOS_AN_EVENT = 20_000;

    /** The pace is measured over this many events, so a shorter burst is never thinned. */
    private static final int PACED_EVENTS = 16_384;

    /** A thread that needs longer for those is in no hurry. */
    private static final long PACED_NANOS = (long) (PACED_EVENTS * NANOS_AN_EVENT);

    /** Statements that share a counter only widen their intervals. */
    private static final int COUNTERS = 64;

    public byte mode;

    /** The weight of the stretch's events, as bits of their headers. */
    public long weight = Event.ALONE;

    private long random;
    private int policyId;

    /** Events so far, and their number when the stretch ends. Both may wrap. */
    private int events;

    private int stretchEnd;
    private int pacedEvents;
    private long pacedAt;
    private float autoChance = 1;

    /** For a scaled stretch: its executions so far by statement, and last of all statements. */
    private short @Nullable [] drawnTogether;

    Sampler(long seed, long now) {
        // Never 0, which xorshift would not leave.
        this.random = seed | 1;
        this.pacedAt = now;
    }

    /** Marsaglia's xorshift64. */
    public final long nextRandom() {
        long drawn = random;
        long next = drawn ^ drawn << 13;
        next ^= next >>> 7;
        random = next ^ next << 17;
        return drawn;
    }

    /** One of {@link Context#ALWAYS} numbers. */
    public final int nextChance() {
        return (int) (nextRandom() >>> 40) & (Context.ALWAYS - 1);
    }

    public final boolean needsDraw(Policy policy) {
        return stretchEnd - events <= 0 || policyId != policy.id;
    }

    public final void countEvent() {
        events++;
    }

    public final void endStretch() {
        stretchEnd = events;
    }

    /** False, and the end of the stretch, if it was thinned for a pace that it no longer has. */
    public final boolean keepsPace(long now) {
        if (hasSlowedDown(now)) {
            endStretch();
            return false;
        }
        return true;
    }

    private boolean hasSlowedDown(long now) {
        return now - pacedAt > PACED_NANOS;
    }

    /** Whether the next draw under {@code auto} depends on the time and the queue. */
    final boolean isPaced() {
        return autoChance < 1 || events - pacedEvents >= PACED_EVENTS;
    }

    final void measurePace(long now) {
        int done = events - pacedEvents;
        if (done >= PACED_EVENTS || hasSlowedDown(now)) {
            autoChance = (float) Math.min(1, Math.max(1, now - pacedAt) / (done * NANOS_AN_EVENT));
            pacedEvents = events;
            pacedAt = now;
        }
    }

    /**
     * @param request null outside any
     * @param first the request has run no statement on this thread yet
     * @param crowded the thread's queue is filling, so one that is in a hurry leaves the room to the others
     */
    final void draw(Policy policy, @Nullable Request request, boolean first, boolean crowded) {
        policyId = policy.id;
        stretchEnd = events + (first ? FIRST_OF_A_REQUEST : STRETCH);
        double chance = policy.auto ? autoChance : policy.chance;
        if (chance == 1 || (request != null && (joinsTheFirst(request, first) || isNeverThinned(request, policy)))) {
            mode = SENDS;
            weight = Event.ALONE;
            return;
        }
        boolean drawn = (nextRandom() >>> 11) * 0x1p-53 < chance && !crowded;
        mode = drawn ? SENDS : policy.auto ? TALLIES : SKIPS;
        weight = Event.weighing((float) (1 / chance)) | (policy.auto ? 0 : Event.SCALED);
        if (drawn && !policy.auto) {
            drawnTogether = drawnTogether == null ? new short[COUNTERS + 1] : drawnTogether;
            Arrays.fill(drawnTogether, (short) 0);
        }
    }

    /** An endpoint's first requests give it an example, its lines and its loops, however low the rate. */
    private static boolean joinsTheFirst(Request request, boolean first) {
        if (first && !request.amongFirst && request.endpoint.firstRequests < FIRST_REQUESTS) {
            request.endpoint.firstRequests++;
            request.amongFirst = true;
        }
        return first && request.amongFirst;
    }

    /** The tallies of one that has no route yet would have the wrong name. */
    private static boolean isNeverThinned(Request request, Policy policy) {
        return request.endpoint.isTest || (policy.auto && request.mayBeRenamed());
    }

    /** For an execution of a scaled stretch: the bits that say how many were drawn with it. */
    public final long countDrawn(Context context) {
        short[] counts = Objects.requireNonNull(drawnTogether);
        return Event.drawnAfter(count(counts, context.subjectHash & (COUNTERS - 1)), count(counts, COUNTERS));
    }

    /** Nested statements do not end a stretch, so there may be any number. */
    private static int count(short[] counts, int which) {
        int before = counts[which];
        counts[which] = (short) Math.min(before + 1, Short.MAX_VALUE);
        return before;
    }
}
