package io.jdbcstat.it.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/** An object in a {@link Dump}. A field that is missing or of another type fails the test; it never reads as 0. */
public record Entry(JsonNode json) {
    public String query() {
        return text("query");
    }

    public long calls() {
        return count("calls");
    }

    public long count(String field) {
        return Math.round(number(field));
    }

    public double number(String field) {
        return get(field, JsonNode::isNumber).asDouble();
    }

    public boolean is(String field) {
        return get(field, JsonNode::isBoolean).asBoolean();
    }

    /** Null where the JSON says null. */
    public String text(String field) {
        return get(field, value -> value.isTextual() || value.isNull()).textValue();
    }

    public boolean isNull(String field) {
        return get(field, value -> true).isNull();
    }

    public Entry object(String field) {
        return new Entry(get(field, JsonNode::isObject));
    }

    public List<Entry> list(String field) {
        return StreamSupport.stream(get(field, JsonNode::isArray).spliterator(), false)
                .map(Entry::new)
                .toList();
    }

    public List<String> texts(String field) {
        return list(field).stream().map(item -> item.json().textValue()).toList();
    }

    @Override
    public String toString() {
        return json.toString();
    }

    private JsonNode get(String field, Predicate<JsonNode> hasType) {
        JsonNode value = json.get(field);
        if (value == null || !hasType.test(value)) {
            throw new AssertionError("'" + field + "' is missing or of another type in " + json);
        }
        return value;
    }
}
