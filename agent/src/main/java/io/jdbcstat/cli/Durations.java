package io.jdbcstat.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Lengths of time as people type them. */
final class Durations {
    private static final Pattern FORM = Pattern.compile("([0-9]{0,6}\\.?[0-9]{1,6}) *(ms|s|m|min|h|d|)");
    private static final Map<String, Integer> UNIT_MS =
            Map.of("ms", 1, "s", 1000, "", 1000, "m", 60_000, "min", 60_000, "h", 3_600_000, "d", 86_400_000);

    private Durations() {}

    /** A bare number is seconds. */
    static Duration parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        long ms = form.matches()
                ? Math.round(Double.parseDouble(form.group(1)) * UNIT_MS.getOrDefault(form.group(2), 0))
                : 0;
        if (ms == 0) {
            throw new TypeConversionException("'" + text + "' is no length of time such as 2s or 5m");
        }
        return Duration.ofMillis(ms);
    }
}
