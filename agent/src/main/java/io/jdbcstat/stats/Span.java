package io.jdbcstat.stats;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** A stretch of the wall clock, which includes its start and not its end. */
public record Span(Instant from, Instant to) {
    public static final Span ALWAYS = new Span(Instant.EPOCH, Instant.parse("9999-01-01T00:00:00Z"));

    public static Span of(Instant from, Duration length) {
        return new Span(from, from.plus(length));
    }

    /** Throws an IllegalArgumentException that says what is wrong. */
    public static Span parse(String from, String to) {
        try {
            Span span = new Span(Instant.parse(from.strip()), Instant.parse(to.strip())).within(ALWAYS);
            if (span.isEmpty()) {
                throw new IllegalArgumentException("from must be before to");
            }
            return span;
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("from and to must be instants such as 2026-03-01T03:00:00Z", e);
        }
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    public boolean isEmpty() {
        return !from.isBefore(to);
    }

    public boolean overlaps(Span other) {
        return from.isBefore(other.to) && other.from.isBefore(to);
    }

    public boolean contains(Span other) {
        return !other.from.isBefore(from) && !other.to.isAfter(to);
    }

    public boolean contains(Instant at) {
        return !at.isBefore(from) && at.isBefore(to);
    }

    /** The part that is also in {@code other}, which may be empty. */
    public Span within(Span other) {
        Instant start = from.isAfter(other.from) ? from : other.from;
        Instant end = to.isBefore(other.to) ? to : other.to;
        return new Span(start, end.isBefore(start) ? start : end);
    }

    /** From the earlier start to the later end. */
    public Span reaching(Span other) {
        return new Span(from.isBefore(other.from) ? from : other.from, to.isAfter(other.to) ? to : other.to);
    }

    /** The whole step of that length in which {@code at} lies. Steps begin at midnight in UTC. */
    public static Span stepAround(Instant at, Duration step) {
        long ms = at.toEpochMilli();
        return of(Instant.ofEpochMilli(ms - Math.floorMod(ms, step.toMillis())), step);
    }
}
