package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.publish.http.HttpRequest.Malformed;
import io.jdbcstat.stats.Span;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads which snapshot an address asks for: {@code from=…&to=…}, {@code history=day}, or else the plain one. */
final class SnapshotQuery {
    private SnapshotQuery() {}

    /** Other parameters are passed over, since proxies and caches add their own. */
    static Function<Controls, LentSnapshot> parse(String query, Instant now) throws Malformed {
        String history = value(query, "history");
        String from = value(query, "from");
        String to = value(query, "to");
        if (from == null && to == null) {
            if (history != null && !history.equalsIgnoreCase("day")) {
                throw bad("history can only be day. For another stretch of time, give from and to.");
            }
            return history == null ? Controls::lend : Controls::lendWithHistory;
        } else if (history != null) {
            throw bad("Give history, or else from and to.");
        }
        Span asked = new Span(
                from == null ? Span.ALWAYS.from() : instant("from", from), to == null ? now : instant("to", to));
        if (!asked.from().isBefore(now)) {
            throw bad("from is " + asked.from() + ", which has not come yet: the JVM's clock says " + now + ".");
        }
        Span span = asked.within(new Span(Span.ALWAYS.from(), now));
        if (span.isEmpty()) {
            throw bad("from is " + span.from() + ", which is not before to, " + asked.to() + ".");
        }
        return controls -> controls.lendPeriod(span);
    }

    private static @Nullable String value(String query, String name) throws Malformed {
        List<String> values = Arrays.stream(query.split("&", -1))
                .map(parameter -> parameter.split("=", 2))
                .filter(pair -> pair[0].equalsIgnoreCase(name))
                .map(pair -> pair.length == 2 ? pair[1] : "")
                .toList();
        if (values.size() > 1) {
            throw bad(name + " is given more than once.");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    private static Instant instant(String name, String encoded) throws Malformed {
        try {
            // People type an offset's plus sign as it is.
            String text = URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
            return OffsetDateTime.parse(text.toUpperCase(Locale.ROOT)).toInstant();
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw bad(name + " must be an instant such as 2026-03-01T03:00:00Z.");
        }
    }

    private static Malformed bad(String message) {
        return new Malformed(HttpStatus.BAD_REQUEST, message);
    }
}
