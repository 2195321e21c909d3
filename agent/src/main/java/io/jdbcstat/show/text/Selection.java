package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toSet;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to show, and in what order.
 *
 * @param filter plain text to find, in any letter case, in a statement's text, id, database or any frame of its stacks
 * @param endpoint an endpoint's name, or else a part of some names
 */
public record Selection(Sort sort, String filter, @Nullable String endpoint, int limit) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;
    public static final Selection ALL = new Selection(Sort.TOTAL, "", null, NO_LIMIT);

    public Selection withSort(Sort other) {
        return new Selection(other, filter, endpoint, limit);
    }

    public Selection withFilter(String other) {
        return new Selection(sort, other, endpoint, limit);
    }

    public Selection withEndpoint(@Nullable String other) {
        return new Selection(sort, filter, other, limit);
    }

    public Selection withLimit(int other) {
        return new Selection(sort, filter, endpoint, other);
    }

    /** Whether it leaves out more than the rows past the limit. */
    public boolean narrows() {
        return endpoint != null || !filter.isBlank();
    }

    public List<PeriodRow> statements(Workload workload) {
        Set<StatementKey> sent = endpoint == null ? Set.of() : sentBy(workload);
        return workload.rows().stream()
                .filter(row -> (endpoint == null || sent.contains(row.key())) && matches(row.statement()))
                .sorted(sort.order())
                .limit(limit)
                .toList();
    }

    /** The endpoints that {@link #endpoint} names; all if there is none. */
    public List<EndpointStats> named(Snapshot snapshot) {
        List<EndpointStats> all = snapshot.endpoints();
        if (endpoint == null) {
            return all;
        }
        String name = endpoint.strip();
        return Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase, other -> nameContains(other, name))
                .map(test -> all.stream().filter(one -> test.test(one.name())).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The named endpoints that have the filter's text in their name, or send a statement that matches it. */
    public List<PeriodEndpoint> endpoints(Workload workload, EndpointSort order) {
        Period period = workload.period();
        Set<String> names = names(period.snapshot());
        Set<StatementKey> matching = period.snapshot().statements().stream()
                .filter(this::matches)
                .map(StatementStats::key)
                .collect(toSet());
        return period.endpoints().stream()
                .filter(row -> names.contains(row.name()))
                .filter(row -> nameContains(row.name(), filter)
                        || row.endpoint().byStatement().stream().anyMatch(part -> matching.contains(part.key())))
                .sorted(order.order())
                .toList();
    }

    /** Those of the snapshot's findings that match, in their order. */
    public List<Finding> findings(Snapshot snapshot, List<Finding> findings) {
        Set<String> names = names(snapshot);
        Catalog catalog = new Catalog(snapshot);
        return findings.stream()
                .filter(finding -> endpoint == null
                        || names.contains(Objects.requireNonNullElse(finding.endpoint(), EndpointStats.NONE)))
                .filter(finding -> matches(finding, catalog.statement(finding.key())))
                .toList();
    }

    /** A snapshot of these statements, with the findings, endpoints and minutes that belong to them. */
    public Snapshot narrowed(Snapshot all, List<StatementStats> rows) {
        Set<StatementKey> left =
                all.statements().stream().map(StatementStats::key).collect(toSet());
        rows.forEach(row -> left.remove(row.key()));
        Set<String> names = names(all);
        List<Window> windows = all.windows().stream()
                .map(window -> window.withRows(
                        window.statements().stream().filter(row -> !left.contains(row.key())),
                        window.endpoints().stream().filter(row -> names.contains(row.name()))))
                .toList();
        return all.withStatements(rows)
                .withFindings(findings(all, all.findings()).stream()
                        .filter(finding -> !left.contains(finding.key()))
                        .toList())
                .withEndpoints(named(all))
                .withWindows(windows);
    }

    public boolean matches(StatementStats row) {
        return found(
                Stream.of(row.query(), row.key().hexId(), row.key().db()),
                Stream.concat(
                        row.callSites().stream().flatMap(Selection::frames),
                        row.slowExamples().stream().flatMap(example -> example.stack().stream())));
    }

    static boolean nameContains(String endpointName, String text) {
        return contains(endpointName, text) || contains(ClassNames.SIMPLE.endpoint(endpointName), text);
    }

    /** Without a stack of its own, a finding has those of its call site. */
    private boolean matches(Finding finding, @Nullable StatementStats statement) {
        Stream<String> stack = !finding.stack().isEmpty() || statement == null
                ? finding.stack().stream()
                : statement.callSites().stream()
                        .filter(site ->
                                finding.callSite() == null || site.frame().equals(finding.callSite()))
                        .flatMap(Selection::frames);
        return found(
                Stream.concat(
                        Stream.of(
                                finding.kind(),
                                finding.query(),
                                finding.key().hexId(),
                                finding.key().db()),
                        Stream.ofNullable(finding.endpoint())),
                Stream.concat(Stream.ofNullable(finding.callSite()), stack));
    }

    /** A frame is also found as the views abbreviate it, and as an endpoint's name writes a method. */
    private boolean found(Stream<String> texts, Stream<String> frames) {
        String method = filter.replace('#', '.');
        boolean withLine = filter.contains(":");
        return texts.anyMatch(text -> contains(text, filter))
                || frames.anyMatch(frame ->
                        contains(frame, method) || (withLine && contains(FrameText.briefWithPackage(frame), method)));
    }

    private static Stream<String> frames(CallSite site) {
        return Stream.concat(Stream.of(site.frame()), site.stacks().stream().flatMap(path -> path.frames().stream()));
    }

    private static boolean contains(String text, String part) {
        return part.isBlank()
                || text.toLowerCase(Locale.ROOT).contains(part.strip().toLowerCase(Locale.ROOT));
    }

    private Set<String> names(Snapshot snapshot) {
        return named(snapshot).stream().map(EndpointStats::name).collect(toSet());
    }

    private Set<StatementKey> sentBy(Workload workload) {
        Set<String> names = names(workload.snapshot());
        Stream<StatementKey> ended = named(workload.snapshot()).stream()
                .flatMap(one -> one.byStatement().stream())
                .map(EndpointStatement::key);
        // A request that hangs has not reported its statements, and its endpoint may not be listed yet.
        Stream<StatementKey> running = workload.rows().stream()
                .filter(row -> workload.running(row).stream()
                        .map(Activity::endpoint)
                        .anyMatch(name -> name != null && (names.contains(name) || name.equals(endpoint))))
                .map(PeriodRow::key);
        return Stream.concat(ended, running).collect(toSet());
    }
}
