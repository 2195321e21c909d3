package io.jdbcstat.show.text;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Phrases and cells that several views share. */
public final class Phrases {
    public static final String NOT_EXACT = "~ not exact: an estimate from samples";

    private Phrases() {}

    public static String origin(Snapshot snapshot) {
        Info info = snapshot.info();
        return (info.label() == null || info.label().equals("mixed") ? "" : info.label() + ", ")
                + (snapshot.sources().isEmpty()
                        ? "pid " + info.pid() + " on " + info.host()
                        : plural(snapshot.sources().size(), "JVM"));
    }

    /** How long a period is on the clock, however many JVMs it is of. */
    public static String observed(Period period) {
        return Units.duration((double) period.clockMs());
    }

    /** What a period covers, such as {@code 5min from 2026-03-02T10:10:00Z}. */
    public static String span(Period period) {
        return observed(period) + " from " + moment(period.start());
    }

    public static String plural(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static String clock(Instant at) {
        return LocalTime.ofInstant(at, ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("HH:mm:ss'Z'"));
    }

    public static String rate(double perSecond, boolean exact) {
        return mark(exact) + Units.number(perSecond);
    }

    public static @Nullable String duration(@Nullable Double millis) {
        return millis == null ? null : Units.duration(millis);
    }

    /** A label such as {@code after}, and as much of a statement as then fits on the line. */
    public static String sql(String label, String query, int width) {
        int room = Math.max(1, width - PlainText.width(PlainText.line(label)));
        return PlainText.line(label + ShortSql.of(PlainText.line(query), room), width);
    }

    /** A label and a time, or nothing. */
    static String known(String label, @Nullable Double millis) {
        return millis == null ? "" : label + Units.duration(millis);
    }

    static String target(String db, @Nullable String user) {
        return user == null || user.isEmpty() ? db : db + " as " + user;
    }

    /** A title that says when only some of its rows follow. */
    public static String titled(String title, int shown, int all) {
        return shown < all ? title + " (" + shown + " of " + all + ")" : title;
    }

    static String moment(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static String ago(Instant at, Snapshot snapshot) {
        long seconds = Duration.between(at, snapshot.info().takenAt()).toSeconds();
        return seconds < 1 ? "just now" : Units.duration(1000.0 * (double) seconds) + " ago";
    }

    static String countOrBlank(List<?> items) {
        return items.isEmpty() ? "" : Integer.toString(items.size());
    }

    public static String mark(boolean exact) {
        return exact ? "" : "~";
    }
}
