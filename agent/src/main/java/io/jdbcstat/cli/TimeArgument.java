package io.jdbcstat.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A moment as people type it. Most forms mean something only once the present is known. */
final class TimeArgument {
    private static final Pattern FORM = Pattern.compile(
            "(?:([0-9]{4}-[0-9]{2}-[0-9]{2})[ T]*)?(?:([0-9]{1,2})(:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]{1,9})?)?))? *(Z|UTC|[+-][0-9:]{2,5})?");
    private static final Pattern AGO = Pattern.compile("([0-9.]+ *[A-Z]+?)(?: AGO)?");

    private final UnaryOperator<Instant> ofNow;
    private final boolean timeOfDay;

    private TimeArgument(UnaryOperator<Instant> ofNow, boolean timeOfDay) {
        this.ofNow = ofNow;
        this.timeOfDay = timeOfDay;
    }

    static TimeArgument parse(String typed) {
        String text = typed.strip().toUpperCase(Locale.ROOT);
        Matcher ago = AGO.matcher(text);
        Matcher form = FORM.matcher(text);
        try {
            if (text.equals("NOW")) {
                return new TimeArgument(now -> now, false);
            } else if (ago.matches()) {
                Duration before = Durations.parse(ago.group(1));
                return new TimeArgument(now -> now.minus(before), false);
            } else if (form.matches() && (form.group(1) != null || form.group(2) != null)) {
                return of(form);
            }
        } catch (DateTimeException | TypeConversionException impossible) {
            // Said below.
        }
        throw new TypeConversionException(
                "'" + typed + "' is no time such as 03:00, '2026-03-01 03:00', 2026-03-01T03:00:00+01:00 or 6h (ago)");
    }

    private static TimeArgument of(Matcher form) {
        String hour = form.group(2);
        LocalTime time = hour == null
                ? LocalTime.MIDNIGHT
                : LocalTime.parse((hour.length() == 1 ? "0" : "") + hour + form.group(3));
        ZoneOffset offset =
                form.group(4) == null || form.group(4).equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(form.group(4));
        if (form.group(1) != null) {
            Instant at = LocalDate.parse(form.group(1)).atTime(time).toInstant(offset);
            return new TimeArgument(now -> at, false);
        }
        return new TimeArgument(
                now -> {
                    Instant today = now.atOffset(offset).with(time).toInstant();
                    return today.isAfter(now) ? today.minus(Duration.ofDays(1)) : today;
                },
                true);
    }

    Instant at(Instant now) {
        return ofNow.apply(now);
    }

    /** As the end of a period. A time of day that has not come since its start is the one still to come, if that makes a
     * period of under 12 hours. */
    Instant after(Instant start, Instant now) {
        Instant latest = at(now);
        Instant next = latest.plus(Duration.ofDays(1));
        return timeOfDay
                        && latest.isBefore(start)
                        && Duration.between(start, next).toHours() < 12
                ? next
                : latest;
    }

    static final class Parser implements ITypeConverter<TimeArgument> {
        @Override
        public TimeArgument convert(String text) {
            return parse(text);
        }
    }
}
