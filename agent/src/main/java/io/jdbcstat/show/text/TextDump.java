package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** A period as text for people. The layout may change between releases; programs read the JSON or the CSV. */
public final class TextDump {
    /** How many of each an overview shows. */
    public static final int FEW_STATEMENTS = 8;

    private static final int FEW_ENDPOINTS = 5;
    private static final int FEW_FINDINGS = 3;
    private static final int FEW_JVMS = 5;

    private final Page page;
    private final Workload workload;
    private final Snapshot snapshot;
    private final Selection selection;

    public TextDump(Page page, Workload workload, Selection selection) {
        this.page = page;
        this.workload = workload;
        this.snapshot = workload.snapshot();
        this.selection = selection;
    }

    /** Everything, with no text cut. It holds one line at a time, since it runs in the application's heap. */
    public static void write(Snapshot snapshot, Writer out) throws IOException {
        try {
            Page page = new Page(TextTable.ANY_WIDTH, line -> {
                try {
                    out.append(line).append('\n');
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            new TextDump(page, Workload.of(Period.whole(snapshot)), Selection.ALL).everything();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    public static List<StatementStats> byTotalTime(List<StatementStats> rows) {
        return rows.stream()
                .sorted(Comparator.comparingDouble(
                                (StatementStats row) -> -row.exec().total())
                        .thenComparing(StatementStats::query))
                .toList();
    }

    /** Why a snapshot with this info has no rows, and what to do about it. */
    public static String whyEmpty(Info info) {
        if (info.sampleRate().equals("0")) {
            return "No statements: sample_rate is 0, which records nothing. Set it to auto.";
        }
        if (info.track().equals("none")) {
            return "No statements: track is none, which records nothing. Set it to top.";
        }
        if (info.drivers().isEmpty()) {
            return "No statements: the application has not loaded a JDBC driver's statement classes yet.";
        }
        if (info.drivers().stream().noneMatch(DriverStatus::instrumented)) {
            return "No statements: every JDBC class seen so far was skipped; the list of drivers says why.";
        }
        boolean sampled =
                !info.sampleRate().equals("auto") && !info.sampleRate().equals("1");
        return "No statements: none has ended in this period, or ignore or track_utility left them out"
                + (sampled ? ", or sample_rate skipped them all." : ".");
    }

    /** Says first what is not kept of the time that was asked for. */
    public static void gaps(Page page, Snapshot snapshot) {
        CoverageText.warnings(snapshot).forEach(page::say);
    }

    /** Where a period's figures come from, and what they lack. */
    public static void heading(Page page, Period period) {
        Snapshot snapshot = period.snapshot();
        Info info = snapshot.info();
        gaps(page, snapshot);
        if (snapshot.isOfPeriod() && info.observedMs() == 0) {
            return;
        }
        page.say("jdbcstat " + info.agentVersion() + ": " + Phrases.origin(snapshot) + ", at "
                        + Phrases.moment(info.takenAt()))
                .say("Observed " + Phrases.span(period) + ", sample_rate=" + info.sampleRate() + ", track="
                        + info.track());
        CoverageText.marks(snapshot).forEach(page::say);
        loss(page, "dropped", info.dropped(), "executions missing from the table because a queue was full");
        loss(page, "dealloc", info.dealloc(), "rows folded into <other>; raise max to keep more");
        loss(page, "agent_errors", info.agentErrors(), "faults inside the agent; see the application's stderr");
    }

    /** What to do next: any trouble, and the costliest statements, endpoints and findings. */
    public void overview() {
        if (!opening()) {
            return;
        }
        statements();
        endpoints(FEW_ENDPOINTS);
        findings(FEW_FINDINGS);
        JvmText.totals(page, workload.jvms(), FEW_JVMS);
        if (snapshot.statements().isEmpty()) {
            drivers();
        } else {
            page.section("More: --all for every row, pools and transactions; --filter TEXT --detail for one statement");
        }
    }

    public void everything() {
        if (!opening()) {
            return;
        }
        statements();
        endpoints(Selection.NO_LIMIT);
        findings(Selection.NO_LIMIT);
        JvmText.totals(page, workload.jvms(), Selection.NO_LIMIT);
        if (DatabaseText.labels(workload.rows()).size() > 1) {
            DatabaseText.table(page, workload);
        }
        List<Activity> busy =
                snapshot.activity().stream().filter(entry -> !entry.isFree()).toList();
        if (!busy.isEmpty()) {
            workload.remarks().connections(page.section("Busy now"), busy);
        }
        PoolText.pools(page, snapshot);
        drivers();
    }

    /** Why the selection has no row. */
    public static String whyNoRow(Workload workload, Selection selection) {
        if (workload.snapshot().statements().isEmpty() && !workload.snapshot().isOfPeriod()) {
            return whyEmpty(workload.snapshot().info());
        }
        if (workload.rows().isEmpty() || !selection.narrows()) {
            return whyIdle(workload.snapshot(), "No statement ran in this period.");
        }
        long unseen = workload.rows().stream()
                .filter(row -> row.statement().callSites().isEmpty())
                .count();
        return "No statement matches."
                + (unseen == 0 || selection.filter().isBlank()
                        ? ""
                        : " Of " + workload.rows().size() + ", " + unseen + " had no stack sampled to search.");
    }

    /** Only an agent that records can say that nothing happened. */
    static String whyIdle(Snapshot snapshot, String nothingHappened) {
        String off = snapshot.isOfPeriod() ? null : snapshot.info().whyOff();
        return off == null ? nothingHappened : "Nothing is recorded while " + off + ".";
    }

    private static void loss(Page page, String name, long count, String meaning) {
        if (count > 0) {
            page.say(name + "=" + count + ": " + meaning);
        }
    }

    /** False if nothing is known of the period, so that there is no more to say. */
    private boolean opening() {
        heading(page, workload.period());
        if (snapshot.isOfPeriod() && snapshot.info().observedMs() == 0) {
            return false;
        }
        Set<String> targets = DatabaseText.labels(workload.rows()).keySet();
        page.say(workload.summary()
                + (targets.size() == 1 ? "; " + targets.iterator().next() : ""));
        page.add(OddJvm.of(workload, page.width()));
        List<String> trouble = Trouble.of(snapshot, workload, page.width());
        if (!trouble.isEmpty()) {
            page.say("").add(trouble);
        }
        workload.remarks().chains(page);
        return true;
    }

    private void statements() {
        List<PeriodRow> matching = selection.withLimit(Selection.NO_LIMIT).statements(workload);
        List<PeriodRow> rows = matching.subList(0, Math.min(matching.size(), selection.limit()));
        if (rows.isEmpty()) {
            page.section(whyNoRow(workload, selection));
            return;
        }
        page.section(Phrases.titled("Statements by " + selection.sort(), rows.size(), matching.size()));
        Iterator<String> lines =
                StatementTable.totals(workload, selection, rows, page.width()).iterator();
        String header = lines.next();
        page.say(header);
        lines.forEachRemaining(page::say);
        List<String> columns = List.of(header.split(" +", -1));
        page.add(workload.remarks().legend(columns::contains));
        if (selection.endpoint() != null) {
            page.say(StatementTable.ENDPOINT_LEGEND);
        }
        if (rows.stream().anyMatch(row -> !workload.running(row).isEmpty())) {
            page.say("now: executions that are still running; their time so far is in share and total");
        }
        if (rows.stream().anyMatch(row -> !row.exact())) {
            page.say(Phrases.NOT_EXACT + (columns.contains("+/-") ? "; +/- is the 95% interval" : ""));
        }
        if (rows.stream().anyMatch(row -> row.calls() > 0 && row.percentile(0.99) == null)) {
            page.say("- unknown: "
                    + (snapshot.isOfPeriod()
                            ? "these minutes are kept without percentiles"
                            : "a minute keeps percentiles only for its 100 costliest statements"));
        }
    }

    private void endpoints(int limit) {
        List<PeriodEndpoint> all = selection.endpoints(workload, EndpointSort.TOTAL);
        List<PeriodEndpoint> rows = all.subList(0, Math.min(all.size(), limit));
        if (all.stream().anyMatch(row -> row.requests() > 0)) {
            page.section(
                            Phrases.titled(EndpointSort.TOTAL.title(), rows.size(), all.size()),
                            EndpointTable.totals(workload, EndpointSort.TOTAL, rows, page.width()))
                    .add(EndpointTable.notes(workload, rows));
        }
    }

    private void findings(int limit) {
        if (FindingText.areNotKept(snapshot)) {
            page.section(FindingText.NOT_KEPT);
            return;
        }
        List<Finding> all = selection.findings(snapshot, FindingText.during(workload));
        List<Finding> first = all.subList(0, Math.min(all.size(), limit));
        new FindingText(page, snapshot)
                .add(Phrases.titled(FindingText.title(workload), first.size(), all.size()), first, false);
    }

    private void drivers() {
        page.table(
                "Drivers",
                new TextTable<DriverStatus>()
                        .left("package", DriverStatus::name)
                        .left("status", driver -> driver.instrumented() ? "instrumented" : "skipped")
                        .right("classes", driver -> Integer.toString(driver.classes()))
                        .left("reason", DriverStatus::reason),
                snapshot.info().drivers());
    }
}
