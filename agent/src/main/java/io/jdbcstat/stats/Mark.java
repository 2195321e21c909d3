package io.jdbcstat.stats;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A moment that may explain a change in the figures.
 *
 * @param kind one of the constants here
 * @param jvm its {@link Info#jvmName}
 * @param label the JVM's from then on
 */
public record Mark(
        Instant at, String kind, String jvm, @Nullable String label) {
    public static final String START = "start";
    public static final String LABEL = "label";
}
