package io.jdbcstat.show.text;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Merger;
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
    public static final String NOT_EXACT = "~ not exact: an estimate, from samples or a batch";

    private Phrases() {}

    public static String origin(Snapshot snapshot) {
        Info info = snapshot.info();
        return (info.label() == null || info.label().equals(Merger.MIXED) ? "" : info.label() + ", ") + jvms(snapshot);
    }

    private static String jvms(Snapshot snapshot) {
        Info info = snapshot.info();
        if (!snapshot.isMerged()) {
            return "pid " + info.pid() + " on " + info.host();
        }
        if (snapshot.sources().isEmpty()) {
            return info.observedMs() == 0 ? "no JVM" : "merged JVMs";
        }
        return plural(snapshot.sources().size(), "JVM") + (countsAJvmTwice(snapshot) ? ", SOME COUNTED TWICE" : "");
    }

    /** An earlier release merged whatever it was given, and such sums cannot be taken apart. */
    public static boolean countsAJvmTwice(Snapshot snapshot) {
        return Run.allOf(snapshot).size() < snapshot.jvms().size();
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

    /** The same for a time that may be an estimate. */
    static String known(String label, @Nullable Double millis, boolean exact) {
        return known(label + mark(exact), millis);
    }

    static String target(String db, @Nullable String user) {
        return user == null || user.isEmpty() ? db : db + " as " + user;
    }

    /** A title that says when only some of its rows follow. */
    public static String titled(String title, int shown, int all) {
        return shown < all ? title + " (" + shown + " of " + all + ")" : title;
    }

    public static String moment(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static String ago(Instant at, Snapshot snapshot) {
        long seconds = Duration.between(at, snapshot.info().takenAt()).toSeconds();
        return seconds < 1 ? "just now" : Units.duration(1000.0 * (double) seconds) + " ago";
    }

    static String countOrBlank(List<?> items) {
        return items.isEmpty() ? "" : Integer.toString(items.size());
    }

    /** A figure, after a tilde if it is an estimate. What is unknown stays so. */
    static @Nullable String marked(boolean exact, @Nullable String figure) {
        return figure == null || figure.equals("-") ? null : mark(exact) + figure;
    }

    /** A time that only a sample of the calls has measured, such as that of fetching. */
    static String sampled(double millis) {
        return mark(millis == 0) + Units.duration(millis);
    }

    /** An estimate, or a request that is still under way, may put a mean above the most that any request had. */
    static @Nullable String perRequest(double amount, double requests, @Nullable Long most, boolean exact) {
        double mean = amount / requests;
        boolean over = requests > 0 && most != null && most > 0 && mean > most * 1.001;
        return marked(exact && !over, Units.number(over && most != null ? (double) most : mean));
    }

    public static String mark(boolean exact) {
        return exact ? "" : "~";
    }
}
