package io.jdbcstat.cli.gate;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.analysis.Snapshots;
import io.jdbcstat.stats.format.Written;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Builds the snapshot of one JVM of a test run. Each has a host and a database of its own. */
public final class Jvm {
    public static final String BOOK = "select title from book where id = ?";
    public static final String AUTHOR = "select name from author where id = ?";
    public static final String SITE = "com.acme.Shelf.find(Shelf.java:12)";

    private final String host = UUID.randomUUID().toString();
    private final Map<String, String> kinds = new LinkedHashMap<>();
    private final Map<String, Map<StatementKey, EndpointStatement>> parts = new LinkedHashMap<>();
    private final Map<StatementKey, String> texts = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private String db = "h2:mem:" + host;
    private String endpoint = EndpointStats.NONE;
    private StatementKey last = StatementKey.OTHER;

    public static Jvm jvm() {
        return new Jvm().in(EndpointStats.NONE_KIND, EndpointStats.NONE);
    }

    /** What follows is one request. */
    public Jvm in(String kind, String name) {
        endpoint = name;
        kinds.put(name, kind);
        parts.putIfAbsent(name, new LinkedHashMap<>());
        return this;
    }

    public Jvm test(String name) {
        return in("test", name);
    }

    public Jvm on(String otherDb) {
        db = otherDb;
        return this;
    }

    public Jvm sends(long calls, String text) {
        return sends(calls, text, new StatementKey(text.hashCode(), db, host, true));
    }

    Jvm sends(long calls, String text, StatementKey key) {
        last = key;
        texts.put(key, text);
        parts.get(endpoint)
                .merge(key, new EndpointStatement(key, (double) calls, calls, 0, 1, SITE), EndpointStatement::plus);
        return this;
    }

    /** So many of the last statement's calls. */
    Jvm including(double inFixtures, double onOtherThreads) {
        EndpointStatement some = new EndpointStatement(last, 0, 0, 0, 0, List.of(), null, inFixtures, onOtherThreads);
        parts.get(endpoint).merge(last, some, EndpointStatement::plus);
        return this;
    }

    /** On the last statement. */
    public Jvm finding(String kind) {
        String name = endpoint.equals(EndpointStats.NONE) ? null : endpoint;
        findings.add(
                new Finding(kind, last, texts.get(last), SITE, "", "", null, Map.of(), name, 1, 1, null, List.of()));
        return this;
    }

    /** No endpoint is marked exact, as where times were sampled. */
    public Snapshot snapshot() {
        List<EndpointStats> endpoints = new ArrayList<>();
        Map<StatementKey, Double> calls = new LinkedHashMap<>();
        parts.forEach((name, sent) -> {
            sent.forEach((key, part) -> calls.merge(key, part.calls(), Double::sum));
            endpoints.add(new EndpointStats(
                    name,
                    kinds.get(name),
                    false,
                    Totals.NONE,
                    0,
                    Distribution.NONE,
                    List.copyOf(sent.values()),
                    List.of(),
                    SampleSnapshots.START));
        });
        StatementStats[] rows = calls.entrySet().stream()
                .map(sum -> SampleSnapshots.row(texts.get(sum.getKey()))
                        .key(sum.getKey())
                        .calls(sum.getValue(), 1)
                        .site(SITE)
                        .build())
                .toArray(StatementStats[]::new);
        Info info = Snapshots.info(host, SampleSnapshots.START, 60, 0, Normaliser.VERSION);
        return SampleSnapshots.of(info, rows).withEndpoints(endpoints).withFindings(findings);
    }

    static TestRun run(Jvm... jvms) {
        TestRun run = new TestRun();
        for (Jvm jvm : jvms) {
            run.add("sql.json", jvm.snapshot());
        }
        return run;
    }

    static String baseline(Jvm... jvms) {
        return text(run(jvms).counts());
    }

    static String text(Counts counts) {
        return Written.by(out -> BaselineWriter.write(counts, out));
    }

    static Verdict check(String baseline, String tolerance, Jvm... jvms) {
        return Verdict.of(BaselineReader.read("b.txt", baseline), run(jvms), Tolerance.parse(tolerance), "accept");
    }
}
