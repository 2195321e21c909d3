package io.jdbcstat.probe;

import io.jdbcstat.handoff.Keys;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Shared;
import io.jdbcstat.handoff.TallyBook;
import io.jdbcstat.handoff.Worker;
import io.jdbcstat.sql.Normaliser;
import org.jspecify.annotations.Nullable;

/** One thread's own state. It is small, and what few threads need is made on demand: there may be a million. */
final class Caller extends Worker {
    final int number;
    final Frame frame;
    final RepeatDetector repeats;

    int stripe;

    /** Starts anywhere, so that some short threads gauge the queues too. */
    int sent;

    @Nullable
    TallyBook book;

    @Nullable
    Borrow borrow;

    private long random;
    private @Nullable Normaliser normaliser;
    private @Nullable Session stray;

    Caller(int number, long seed, Shared shared, Series placeholder) {
        super(Thread.currentThread());
        this.number = number;
        this.frame = new Frame(this, null, shared.switchboard().policy, placeholder);
        this.repeats = new RepeatDetector(shared.switchboard());
        this.stripe = shared.queues().deal(number);
        // Mixed well, since a short thread uses only its first draw; and never 0, which xorshift would not leave.
        this.random = Keys.mix(seed + Keys.mix(number)) | 1;
        this.sent = (int) Keys.mix(random);
    }

    /** What {@link #nextRandom} will return. */
    long peekRandom() {
        return random;
    }

    /** Marsaglia's xorshift64. */
    long nextRandom() {
        long drawn = random;
        long next = drawn ^ drawn << 13;
        next ^= next >>> 7;
        random = next ^ next << 17;
        return drawn;
    }

    /** Whether a random number falls under a threshold of {@link Policy}. Its low 24 bits stay free for other uses. */
    static boolean isDrawn(long random, long threshold) {
        return drawOf(random) < threshold;
    }

    static long drawOf(long random) {
        return random >>> 24;
    }

    Normaliser normaliser() {
        Normaliser known = normaliser;
        if (known == null) {
            known = new Normaliser();
            normaliser = known;
        }
        return known;
    }

    /** The session for statements whose connection we never saw. */
    Session stray() {
        Session known = stray;
        if (known == null) {
            known = new Session(false, 0, 0);
            stray = known;
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isStray(Session session) {
        return session == stray;
    }
}
