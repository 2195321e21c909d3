package io.jdbcstat.show.text;

import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.StatementStats;
import java.util.Comparator;
import java.util.List;

/** The lines that send a statement. They are estimates from sampled stacks, and so are shown as shares. */
final class CallSiteText {
    private static final int MAX_STACKS = 5;

    private record SitePath(CallSite site, CallPath path) {}

    private CallSiteText() {}

    static void table(Page page, ClassNames classes, StatementStats statement, String since) {
        List<CallSite> sites = statement.callSites().stream()
                .sorted(Comparator.comparingDouble(CallSite::totalExecTime).reversed())
                .toList();
        double time = time(statement);
        double calls = sites.stream().mapToDouble(CallSite::calls).sum();
        page.table(
                "Call sites (estimates)" + since,
                new TextTable<CallSite>()
                        .tight()
                        .right("time", site -> Units.wholePercent(site.totalExecTime(), time))
                        .right("calls", site -> Units.wholePercent(site.calls(), calls))
                        .right("samples", site -> site.samples() == 0 ? null : Long.toString(site.samples()))
                        .droppable()
                        .subject("frame", CallSite::frame, FrameText.shortener(classes)),
                sites);
    }

    static void stacks(Page page, ClassNames classes, StatementStats statement, String since) {
        List<SitePath> all = statement.callSites().stream()
                .flatMap(site -> site.stacks().stream().map(path -> new SitePath(site, path)))
                .sorted(Comparator.comparingDouble(one -> -one.path.totalExecTime()))
                .toList();
        List<SitePath> main = all.subList(0, Math.min(all.size(), MAX_STACKS));
        if (!main.isEmpty()) {
            page.section(Phrases.titled("Stacks", main.size(), all.size()) + since);
        }
        for (SitePath one : main) {
            List<String> frames = one.path.frames();
            page.say("~" + Units.wholePercent(one.path.totalExecTime(), time(statement)) + " of the time"
                    + (one.path.samples() == 0 ? "" : ", from " + Phrases.plural(one.path.samples(), "sample")));
            // What lies inside the site is plumbing.
            page.add(FrameText.stack(
                    classes,
                    frames.subList(Math.max(0, frames.indexOf(one.site.frame())), frames.size()),
                    "    ",
                    page.width()));
        }
    }

    private static double time(StatementStats statement) {
        return statement.callSites().stream()
                .mapToDouble(CallSite::totalExecTime)
                .sum();
    }
}
