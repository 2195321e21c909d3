package io.jdbcstat.history;

import io.jdbcstat.stats.Span;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place for records: a file, or its like in memory. */
record Volume(JvmRun run, Level level, Instant start) {
    static final String ENDING = ".jsonl.gz";

    private static final Pattern NAME =
            Pattern.compile("jdbcstat-(1m|10m|1h|1d)-([0-9]{8}T[0-9]{4}Z)-([A-Za-z0-9._-]*)-([0-9]{1,18})-([0-9]{1,15})"
                    + Pattern.quote(ENDING));
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Opens volumes. */
    interface Shelf {
        InputStream open(Volume volume) throws IOException;
    }

    static Volume around(Instant at, JvmRun run, Level level) {
        return new Volume(run, level, level.around(at).from());
    }

    /** Null if it is not the name of one. */
    static @Nullable Volume named(String fileName) {
        Matcher name = NAME.matcher(fileName);
        Level level = name.matches() ? Level.named(name.group(1)) : null;
        if (level == null) {
            return null;
        }
        try {
            JvmRun run = new JvmRun(name.group(3), Long.parseLong(name.group(4)), Long.parseLong(name.group(5)));
            Volume volume = around(Instant.from(TIME.parse(name.group(2))), run, level);
            return volume.fileName().equals(fileName) ? volume : null;
        } catch (DateTimeParseException notATime) {
            return null;
        }
    }

    String fileName() {
        return "jdbcstat-" + level + "-" + TIME.format(start) + "-" + run.host() + "-" + run.pid() + "-" + run.startMs()
                + ENDING;
    }

    Span span() {
        return level.around(start);
    }

    /** The volume that this one is summed into; null for a day. */
    @Nullable
    Volume sum() {
        Level longer = level.longer();
        return longer == null ? null : around(start, run, longer);
    }
}
