package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the snapshot of a period from the windows of another. */
public final class Cut {
    private Cut() {}

    /** Of the windows that overlap the span. A statement has the lines that the whole snapshot knows, without their shares. */
    public static Snapshot of(Snapshot whole, Span asked) {
        List<Window> windows = whole.windows().stream()
                .filter(window -> window.span().overlaps(asked))
                .toList();
        Coverage coverage = coverage(whole, asked, windows);
        Span kept = coverage.kept().stream().reduce(Span::reaching).orElse(new Span(asked.from(), asked.from()));
        Window sum = windows.isEmpty() ? new Window(kept.from(), 0, List.of(), List.of()) : Window.sum(windows);

        Map<StatementKey, StatementStats> rows = Sums.index(whole.statements(), StatementStats::key);
        Named<StatementKey> namedRows = new Named<>(StatementKey.OTHER);
        Map<String, EndpointStats> endpoints = Sums.index(whole.endpoints(), EndpointStats::name);
        Named<String> namedEndpoints = new Named<>(EndpointStats.OTHER);
        for (Window window : windows) {
            // A sum of folded windows may lack a part even of the rows that it names.
            boolean summed =
                    window.lengthMs() > Window.MINUTE_MS || window.timeByJvm().size() > 1;
            namedRows.add(window.statements().stream()
                    .map(WindowRow::key)
                    .filter(key -> !summed || key.equals(StatementKey.OTHER))
                    .toList());
            namedEndpoints.add(window.endpoints().stream()
                    .map(WindowEndpoint::name)
                    .filter(name -> !summed || name.equals(EndpointStats.OTHER))
                    .toList());
        }
        return new Snapshot(
                whole.info().during(kept, sum.observedMs(), whole.info().dropped()),
                sum.statements().stream()
                        .map(gain -> statement(gain, rows.get(gain.key()), namedRows.isWhole(gain.key()), kept))
                        .toList(),
                asked.to().isBefore(whole.info().takenAt()) ? List.of() : whole.activity(),
                List.of(),
                List.of(),
                List.of(),
                windows,
                null,
                List.of(),
                sum.endpoints().stream()
                        .map(gain ->
                                endpoint(gain, endpoints.get(gain.name()), namedEndpoints.isWhole(gain.name()), kept))
                        .toList(),
                whole.incidents().stream()
                        .filter(incident -> incident.overlaps(asked))
                        .toList(),
                coverage);
    }

    /** What these windows of the snapshot know of the time asked for. */
    static Coverage coverage(Snapshot whole, Span asked, List<Window> windows) {
        Coverage all = whole.coverage();
        List<Span> watched = all != null ? all.kept() : List.of(whole.info().span());
        List<Span> kept = windows.stream()
                .flatMap(window -> watched.stream().map(window.span()::within))
                .filter(span -> !span.isEmpty())
                .toList();
        return new Coverage(
                asked,
                true,
                kept,
                all == null
                        ? List.of()
                        : all.marks().stream()
                                .filter(mark -> asked.contains(mark.at()))
                                .toList(),
                all == null ? List.of() : all.unreadable());
    }

    /** @param whole null for {@code <other>}, which a window can have by itself */
    private static StatementStats statement(
            WindowRow gain, @Nullable StatementStats whole, boolean alwaysNamed, Span kept) {
        if (whole == null) {
            return Gains.statement(gain, StatementKey.OTHER_QUERY, true, Map.of(), kept);
        }
        StatementStats row = Gains.statement(
                gain, whole.query(), alwaysNamed && Period.ofGain(whole, gain).exact(), Map.of(), kept);
        String site = whole.mainCallSite();
        return site == null
                ? row
                : row.withCallers(
                        List.of(new CallSite(site, gain.calls(), gain.totalExecTime(), 0, List.of(), 0)), List.of());
    }

    private static EndpointStats endpoint(
            WindowEndpoint gain, @Nullable EndpointStats whole, boolean alwaysNamed, Span kept) {
        return whole == null
                ? Gains.endpoint(gain, EndpointStats.OTHER_KIND, true, List.of(), kept)
                : Gains.endpoint(gain, whole.kind(), alwaysNamed && whole.exact(), List.of(), kept);
    }
}
