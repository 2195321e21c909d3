package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The endpoints of a snapshot. */
record Endpoints(Dump dump) {
    private static final String MARK = "sent_";

    /** Asserts what holds in every snapshot of these tests. Whatever must not be kept has "secret" in it. */
    Endpoints {
        assertThat(dump.info().count("agent_errors")).isZero();
        assertThat(dump.root().list("endpoints")).noneMatch(e -> e.text("name").contains("secret"));
    }

    /** Of a JVM that goes on running. */
    static Endpoints of(Running running) {
        return new Endpoints(Dump.parse(Fork.cli("dump", running.pid(), "--format", "json")
                .run()
                .successfully()
                .stdout()));
    }

    /** The share of all SQL time that is under {@code <none>}. */
    double shareOutside() {
        double named =
                all().stream().mapToDouble(e -> e.number("total_exec_time")).sum();
        return 1
                - named
                        / dump.rows().stream()
                                .mapToDouble(row -> row.number("total_exec_time"))
                                .sum();
    }

    List<Entry> all() {
        return dump.root().list("endpoints").stream()
                .filter(endpoint -> !endpoint.text("kind").equals("none"))
                .toList();
    }

    Entry named(String name) {
        return dump.root().list("endpoints").stream()
                .filter(endpoint -> endpoint.text("name").equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no endpoint " + name + " among " + lines()));
    }

    /** Such as {@code http GET /orders/* x2 {filter=2, orders=2}}: the requests, and what {@link Sql} sent in them. */
    List<String> lines() {
        return all().stream()
                .map(e -> e.text("kind") + " " + e.text("name") + " x" + e.count("requests") + " " + words(e))
                .toList();
    }

    /** What {@link Sql} sent outside requests. */
    Map<String, Long> outside() {
        Map<String, Long> words = new TreeMap<>();
        dump.root().list("endpoints").stream()
                .filter(endpoint -> endpoint.text("kind").equals("none"))
                .forEach(none -> words.putAll(words(none)));
        words.remove("other");
        return words;
    }

    /** How often the endpoint sent the statements that contain the fragment, letter case aside. */
    long calls(String endpoint, String fragment) {
        return named(endpoint).list("by_statement").stream()
                .filter(part -> queryOf(part).contains(fragment.toLowerCase(Locale.ROOT)))
                .mapToLong(Entry::calls)
                .sum();
    }

    private Map<String, Long> words(Entry endpoint) {
        Map<String, Long> words = new TreeMap<>();
        for (Entry part : endpoint.list("by_statement")) {
            String query = queryOf(part);
            String word = query.contains(MARK) ? query.substring(query.indexOf(MARK) + MARK.length()) : "other";
            words.merge(word, part.calls(), Long::sum);
        }
        return words;
    }

    private String queryOf(Entry part) {
        return dump.rows().stream()
                .filter(row -> row.json().get("queryid").equals(part.json().get("queryid")))
                .map(row -> row.query().toLowerCase(Locale.ROOT))
                .findFirst()
                .orElseThrow();
    }
}
