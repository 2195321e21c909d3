package io.jdbcstat.stats.format;

import io.jdbcstat.common.text.PlainText;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One parsed object of a snapshot, whose accessors refuse impossible values. An absent figure is 0 and an absent list
 * is empty, so that a later release can add fields and still read today's files.
 */
final class JsonObject {
    /** Ends the name of the field that keeps an estimated count's fraction. */
    static final String UNROUNDED = "_unrounded";

    /** Far beyond any real value, and small enough that sums over a fleet cannot overflow. */
    private static final double MAX_COUNT = 1e16;

    private static final double MAX_NUMBER = 1e60;
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");
    private static final int ID_DIGITS = 16;

    /** Makes a record of an object. */
    interface Mapper<T> {
        T map(JsonObject object) throws BadSnapshotException;
    }

    private final String path;
    private final Map<?, ?> fields;

    private JsonObject(String path, Map<?, ?> fields) {
        this.path = path;
        this.fields = fields;
    }

    static JsonObject of(String path, @Nullable Object parsed) throws BadSnapshotException {
        if (parsed instanceof Map<?, ?> fields) {
            return new JsonObject(path, fields);
        }
        throw BadSnapshotException.damaged(path + " must be an object");
    }

    Set<?> names() {
        return fields.keySet();
    }

    boolean has(String name) {
        return fields.get(name) != null;
    }

    void require(String... names) throws BadSnapshotException {
        for (String name : names) {
            if (!has(name)) {
                throw impossible(name, "present");
            }
        }
    }

    String text(String name) throws BadSnapshotException {
        if (fields.get(name) instanceof String text) {
            return text;
        }
        throw impossible(name, "a string");
    }

    @Nullable
    String optionalText(String name) throws BadSnapshotException {
        return has(name) ? text(name) : null;
    }

    String text(String name, String absent) throws BadSnapshotException {
        return has(name) ? text(name) : absent;
    }

    boolean flag(String name) throws BadSnapshotException {
        if (fields.get(name) instanceof Boolean flag) {
            return flag;
        }
        throw impossible(name, "true or false");
    }

    long id(String name) throws BadSnapshotException {
        String digits = text(name);
        if (digits.length() != ID_DIGITS || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw impossible(name, "16 hex digits");
        }
        return HexFormat.fromHexDigitsToLong(digits);
    }

    @Nullable
    Long optionalId(String name) throws BadSnapshotException {
        return has(name) ? id(name) : null;
    }

    Instant instant(String name) throws BadSnapshotException {
        String expected = "an ISO 8601 instant of the years 1 to 9999";
        try {
            Instant instant = Instant.parse(text(name));
            if (instant.isBefore(EARLIEST) || instant.isAfter(LATEST)) {
                throw impossible(name, expected);
            }
            return instant;
        } catch (DateTimeParseException e) {
            throw impossible(name, expected);
        }
    }

    double number(String name) throws BadSnapshotException {
        return has(name) ? number(name, fields.get(name)) : 0;
    }

    double signedNumber(String name) throws BadSnapshotException {
        return fields.get(name) instanceof Double number && number < 0 ? -number(name, -number) : number(name);
    }

    @Nullable
    Double optionalNumber(String name) throws BadSnapshotException {
        return has(name) ? number(name) : null;
    }

    long count(String name) throws BadSnapshotException {
        double count = number(name);
        if (count > MAX_COUNT || count != Math.rint(count)) {
            throw impossible(name, "a whole number from 0 to 10^16");
        }
        return (long) count;
    }

    @Nullable
    Long optionalCount(String name) throws BadSnapshotException {
        return has(name) ? count(name) : null;
    }

    int smallCount(String name) throws BadSnapshotException {
        long count = count(name);
        if (count > Integer.MAX_VALUE) {
            throw impossible(name, "at most " + Integer.MAX_VALUE);
        }
        return (int) count;
    }

    /** A count with its fraction. Where the two disagree someone edited the visible one, which wins. */
    double estimate(String name) throws BadSnapshotException {
        long rounded = count(name);
        double unrounded = number(name + UNROUNDED);
        return Math.round(unrounded) == rounded ? unrounded : (double) rounded;
    }

    JsonObject object(String name) throws BadSnapshotException {
        return of(path + "." + name, has(name) ? fields.get(name) : Map.of());
    }

    <T> List<T> objects(String name, Mapper<T> mapper) throws BadSnapshotException {
        List<T> items = new ArrayList<>();
        for (Object item : list(name)) {
            items.add(mapper.map(of(path + "." + name + "[" + items.size() + "]", item)));
        }
        return List.copyOf(items);
    }

    List<String> texts(String name) throws BadSnapshotException {
        List<String> texts = new ArrayList<>();
        for (Object item : list(name)) {
            if (!(item instanceof String text)) {
                throw impossible(name, "a list of strings");
            }
            texts.add(text);
        }
        return List.copyOf(texts);
    }

    double[] numbers(String name) throws BadSnapshotException {
        List<?> items = list(name);
        double[] numbers = new double[items.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number(name, items.get(i));
        }
        return numbers;
    }

    Map<String, Double> numbersByName(String name) throws BadSnapshotException {
        JsonObject object = object(name);
        Map<String, Double> numbers = new TreeMap<>();
        for (Object key : object.names()) {
            numbers.put(key.toString(), object.number(key.toString()));
        }
        return numbers;
    }

    int[] integers(String name, int least, int greatest) throws BadSnapshotException {
        List<?> items = list(name);
        int[] integers = new int[items.size()];
        for (int i = 0; i < integers.length; i++) {
            if (!(items.get(i) instanceof Double item) || item < least || item > greatest || item % 1 != 0) {
                throw impossible(name, "a list of whole numbers from " + least + " to " + greatest);
            }
            integers[i] = item.intValue();
        }
        return integers;
    }

    BadSnapshotException impossible(String name, String expected) {
        return BadSnapshotException.damaged(path + "." + PlainText.line(name, 40) + " must be " + expected);
    }

    private double number(String name, @Nullable Object parsed) throws BadSnapshotException {
        if (parsed instanceof Double number && number >= 0 && number <= MAX_NUMBER) {
            return number;
        }
        throw impossible(name, "a number from 0 to 10^60");
    }

    private List<?> list(String name) throws BadSnapshotException {
        if (fields.get(name) instanceof List<?> list) {
            return list;
        }
        if (has(name)) {
            throw impossible(name, "a list");
        }
        return Collections.emptyList();
    }
}
