package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.FindingOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The findings of one page. Each cure stands once, under the first finding that needs it. */
public final class FindingText {
    public static final String NOT_KEPT =
            "History keeps no findings, stacks or examples; dump the JVM without a period for those of its run.";

    private static final String INDENT = "    ";

    private static final String SQL_LABEL = INDENT + "sql    ";

    private static final String PARENT = ", which sent the query before";

    private final Page page;
    private final Snapshot snapshot;
    private final Catalog catalog;
    private final ClassNames classes;
    private final Predicate<Finding> early;
    private final Set<String> curesGiven = new HashSet<>();

    public FindingText(Page page, Snapshot snapshot) {
        this.page = page;
        this.snapshot = snapshot;
        this.catalog = new Catalog(snapshot);
        this.classes = ClassNames.of(snapshot);
        this.early = FindingOrder.beforeFirstRequest(snapshot);
    }

    /** Those that occurred in the period, or may have. */
    static List<Finding> during(Workload workload) {
        return FindingOrder.ranked(workload.snapshot()).stream()
                .filter(finding -> workload.whole()
                        || finding.isSeenSince(workload.period().start()))
                .toList();
    }

    /** A finding is counted from the reset, whatever the period. */
    public static String title(Workload workload) {
        return workload.snapshot().isOfPeriod()
                ? "Findings, counted in the JVM's whole run"
                : workload.whole()
                        ? "Findings"
                        : "Findings, counted since "
                                + Phrases.moment(workload.snapshot().info().statsReset());
    }

    public void add(String title, List<Finding> findings, boolean stacks) {
        if (!findings.isEmpty()) {
            page.section(title);
        }
        Map<Long, String> queries = shortQueries(findings);
        for (Finding finding : findings) {
            page.say(headline(finding)).say(INDENT, FrameText.briefIn(classes, finding.message()));
            page.say(SQL_LABEL + queries.get(finding.key().queryId()));
            Long parent = finding.precedingQueryId();
            if (parent != null) {
                page.say(INDENT + "after  " + queries.get(parent));
            }
            if (finding.callSite() != null) {
                page.say(FrameText.line(classes, INDENT + "at     ", finding.callSite(), page.width()));
            }
            lineOfParent(finding)
                    .ifPresent(site ->
                            page.say(FrameText.line(classes, INDENT + "see    ", site, page.width() - PARENT.length())
                                    + PARENT));
            if (stacks) {
                List<String> stack = finding.stack();
                int callers = finding.callSite() == null ? 0 : stack.indexOf(finding.callSite()) + 1;
                page.add(FrameText.stack(classes, stack.subList(callers, stack.size()), INDENT + "  ", page.width()));
            }
            if (curesGiven.add(finding.cure())) {
                page.say(INDENT + "cure   ", finding.cure());
            }
        }
    }

    /** A lazy load that a library sets off has no line to change, but the query that loaded its owners has. */
    private Optional<String> lineOfParent(Finding finding) {
        if (finding.callSite() != null && !Frames.isLibrary(finding.callSite())) {
            return Optional.empty();
        }
        return snapshot.endpoints().stream()
                .filter(endpoint -> endpoint.name().equals(finding.endpoint()))
                .flatMap(endpoint -> endpoint.byStatement().stream())
                .filter(part -> Objects.equals(part.key().queryId(), finding.precedingQueryId()))
                .flatMap(part -> part.callSites().stream())
                .filter(site -> !Frames.isLibrary(site))
                .findFirst();
    }

    private Map<Long, String> shortQueries(List<Finding> findings) {
        Map<Long, String> texts = new HashMap<>();
        for (Finding finding : findings) {
            texts.put(finding.key().queryId(), PlainText.line(finding.query()));
            if (finding.precedingQueryId() != null) {
                texts.computeIfAbsent(finding.precedingQueryId(), id -> PlainText.line(catalog.query(id)));
            }
        }
        return ShortSql.byId(texts, page.width() - SQL_LABEL.length());
    }

    /** An old file's findings have no count, time or date. */
    private String headline(Finding finding) {
        StatementStats row = catalog.statement(finding.key());
        // Only the requests that were drawn are looked into.
        String least = row == null || row.callsVariance() == 0 ? "" : "at least ";
        List<String> weight = new ArrayList<>();
        if (finding.occurrences() > 0) {
            weight.add(least + (finding.occurrences() == 1 ? "once" : finding.occurrences() + " times"));
        }
        if (finding.totalTime() > 0) {
            weight.add(duration(finding.totalTime()) + (least.isEmpty() ? " in all" : " in those"));
        }
        if (finding.lastSeen() != null) {
            weight.add("last " + Phrases.ago(finding.lastSeen(), snapshot));
        }
        return finding.kind()
                + (early.test(finding) ? " before the first request" : "")
                + (finding.endpoint() == null ? "" : " in " + classes.endpoint(finding.endpoint()))
                + (weight.isEmpty() ? "" : ": " + String.join(", ", weight));
    }

    /** Whether it has no findings because it was read from history, and not because there were none. */
    public static boolean areNotKept(Snapshot snapshot) {
        return snapshot.isOfPeriod() && snapshot.findings().isEmpty();
    }
}
