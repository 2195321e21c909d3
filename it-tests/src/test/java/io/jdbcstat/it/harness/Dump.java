package io.jdbcstat.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A snapshot in JSON, read as an outside tool would: with none of the agent's classes. */
public record Dump(Entry root) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static Dump read(Path file) {
        try {
            return parse(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Dump parse(String json) {
        try {
            return new Dump(new Entry(JSON.readTree(json)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Entry info() {
        return root.object("info");
    }

    public List<Entry> rows() {
        return root.list("statements");
    }

    /** The rows whose query contains the fragment, letter case and spacing aside. */
    public List<Entry> rows(String fragment) {
        return rows().stream()
                .filter(row -> squeezed(row.query()).contains(squeezed(fragment)))
                .toList();
    }

    /** Asserts that exactly one row matches. */
    public Entry row(String fragment) {
        List<Entry> rows = rows(fragment);
        assertThat(rows.size())
                .as(() -> "rows with '" + fragment + "' among "
                        + queries().stream().limit(50).toList())
                .isOne();
        return rows.get(0);
    }

    public List<String> queries() {
        return rows().stream().map(Entry::query).toList();
    }

    public long totalCalls() {
        return rows().stream().mapToLong(Entry::calls).sum();
    }

    public List<Entry> activity() {
        return root.list("activity");
    }

    public List<Entry> findings() {
        return root.list("findings");
    }

    public List<Entry> findings(String kind) {
        return findings().stream()
                .filter(finding -> finding.text("kind").equals(kind))
                .toList();
    }

    @Override
    public String toString() {
        return root.toString();
    }

    private static String squeezed(String sql) {
        return sql.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }
}
