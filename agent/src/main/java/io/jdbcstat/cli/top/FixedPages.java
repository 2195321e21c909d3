package io.jdbcstat.cli.top;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.ActivityText;
import io.jdbcstat.show.text.DatabaseText;
import io.jdbcstat.show.text.FindingText;
import io.jdbcstat.show.text.JvmText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.PoolText;
import io.jdbcstat.show.text.Remarks;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.Trouble;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.FindingOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The parts of {@code top} that have no cursor. */
final class FixedPages {
    /** Trouble must leave room for the table that explains it. These are for each JVM. */
    private static final int MAX_TROUBLE_LINES = 6;

    /** With more JVMs in trouble than are shown in full: its name, and what happens in it. */
    private static final int FEWEST_TROUBLE_LINES = 2;

    private static final int JVMS_IN_FULL = 2;
    private static final int MAX_TROUBLED_JVMS = 6;

    private static final List<String> KEYS = List.of(
            "up down j k   move; also page up, page down, home and end",
            "enter         all about the row; again on an endpoint: only its statements",
            "esc           back; then clear the filter and the endpoint",
            "s S           sort by the next or the previous figure",
            "/             filter by text, queryid, database or any frame of a stack",
            "w             period: live, the last 1, 5 or 15 minutes, all",
            "e             endpoints: the requests, and the SQL that each sends",
            "a             activity: what runs now, and who holds the connections",
            "t             activity with stacks, on or off",
            "f             findings",
            "p             JVMs, databases, pools and transactions",
            "space         pause, or go on",
            "q             quit",
            "",
            "A row that did nothing in the period is listed only under a filter.",
            "share is of the period's SQL time, which includes what is still running.",
            "now counts the executions that are running. trend is the statement's SQL time",
            "in the last six intervals when live, and else in the last six minutes.",
            Phrases.NOT_EXACT + "; - unknown");

    private final Feed feed;

    FixedPages(Feed feed) {
        this.feed = feed;
    }

    List<String> heading(boolean paused, int width) {
        Snapshot snapshot = feed.snapshot();
        Info info = snapshot.info();
        String state = (paused ? "  PAUSED" : "") + "  sample_rate=" + info.sampleRate() + "  "
                + Phrases.clock(info.takenAt());
        return List.of(
                PlainText.line("jdbcstat  " + Phrases.origin(snapshot), Math.max(0, width - state.length())) + state,
                feed.spanName() + ": " + feed.workload().summary(),
                ActivityText.summary(feed.jvms())
                        + (FindingText.areNotKept(snapshot)
                                ? ""
                                : "; " + Phrases.plural(snapshot.findings().size(), "finding"))
                        + (info.dropped() == 0 ? "" : "; " + info.dropped() + " dropped"));
    }

    /** A pool and its holders belong to one JVM, so each is judged alone. */
    List<String> trouble(int width) {
        List<String> lines = new ArrayList<>(
                Objects.requireNonNullElse(feed.workload().remarks().blocking(), List.of()));
        List<List<String>> troubled = new ArrayList<>();
        for (Snapshot jvm : feed.jvms()) {
            List<String> own = new ArrayList<>(Trouble.of(jvm, feed.workload(), width));
            if (!own.isEmpty()) {
                if (feed.jvms().size() > 1) {
                    own.add(0, "In " + jvm.info().jvmName() + ":");
                }
                troubled.add(own);
            }
        }
        // The JVM that suffers is often not the one that causes it, so each gets its own lines.
        int share = troubled.size() <= JVMS_IN_FULL ? MAX_TROUBLE_LINES : FEWEST_TROUBLE_LINES;
        for (List<String> own : troubled.subList(0, Math.min(MAX_TROUBLED_JVMS, troubled.size()))) {
            lines.addAll(own.subList(0, Math.min(share, own.size())));
        }
        if (troubled.size() > MAX_TROUBLED_JVMS || troubled.stream().anyMatch(own -> own.size() > share)) {
            lines.add("and more; see the activity");
        }
        return lines;
    }

    void activity(Page page) {
        Remarks remarks = feed.workload().remarks();
        remarks.chains(page);
        for (Snapshot jvm : feed.jvms()) {
            page.section(
                    feed.jvms().size() == 1
                            ? "Activity"
                            : "Activity of " + jvm.info().jvmName());
            remarks.connections(page, jvm.activity());
        }
    }

    void findings(Page page, Selection selection) {
        Snapshot snapshot = feed.snapshot();
        List<Finding> findings = selection.findings(snapshot, FindingOrder.ranked(snapshot));
        if (FindingText.areNotKept(snapshot)) {
            page.say(FindingText.NOT_KEPT);
        } else if (findings.isEmpty()) {
            page.say(snapshot.findings().isEmpty() ? "No findings." : "No finding matches.");
        }
        new FindingText(page, snapshot)
                .add(
                        Phrases.titled(
                                FindingText.title(feed.workload()),
                                findings.size(),
                                snapshot.findings().size()),
                        findings,
                        true);
    }

    void pools(Page page) {
        JvmText.totals(page, feed.workload().jvms(), Selection.NO_LIMIT);
        DatabaseText.table(page, feed.workload());
        PoolText.pools(page, feed.snapshot());
    }

    void help(Page page) {
        page.add(KEYS).add(feed.workload().remarks().legend(column -> true));
    }
}
