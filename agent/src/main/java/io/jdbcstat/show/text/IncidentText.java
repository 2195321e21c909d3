package io.jdbcstat.show.text;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.IncidentStory.Part;
import io.jdbcstat.show.text.IncidentStory.Step;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.analysis.IncidentList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Incidents for the terminal: when, how long, who waited and who held. */
public final class IncidentText {
    private static final String PART_INDENT = "  ";
    private static final String STEP_INDENT = "      ";
    private static final int GROUPS_SHOWN = 3;

    private IncidentText() {}

    /** The worst so many, oldest first. */
    public static void list(Page page, List<Incident> all, int limit) {
        List<IncidentStory> stories = IncidentStory.ofAll(all);
        List<IncidentStory> shown = stories.stream()
                .sorted(Comparator.comparing(IncidentStory::incident, IncidentList.WORST_FIRST))
                .limit(limit)
                .sorted(Comparator.comparing(story -> story.incident().start()))
                .toList();
        boolean severalDatabases = all.stream()
                        .map(Incident::db)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                > 1;
        ClassNames classes = ClassNames.among(
                all.stream().flatMap(incident -> incident.entries().stream()).toList());
        for (IncidentStory story : shown) {
            Incident incident = story.incident();
            page.section(Phrases.moment(incident.start()) + "  " + headline(story)
                    + (incident.source() == null ? "" : ", in " + incident.source()));
            if (incident.status() != Incident.Status.ENDED) {
                page.say(PART_INDENT
                        + (incident.end() == null ? "not over at " : "its JVM ended, or stopped recording, after ")
                        + Phrases.moment(incident.lastSeen()));
            }

            if (severalDatabases && incident.db() != null) {
                page.say(PART_INDENT + "on " + incident.db());
            }
            boolean ofPool = incident.kind().equals(Incident.POOL_EXHAUSTED);
            addSide(page, classes, story.waiters(), incident.waiters().count(), false);
            addSide(page, classes, story.holders(), incident.holders().count(), !ofPool);
            if (story.caveat() != null) {
                page.say(PART_INDENT + story.caveat());
            }
        }
        if (stories.size() < all.size()) {
            page.section("Shown only as the holder of a lock: "
                    + Phrases.plural(all.size() - stories.size(), "idle transaction") + ".");
        }
        if (shown.size() < stories.size()) {
            page.section("These are the worst " + shown.size() + " of " + stories.size() + "; --limit shows more.");
        }
    }

    private static void addSide(Page page, ClassNames classes, List<Part> parts, long count, boolean withPids) {
        long rest = count;
        for (Part part : parts.subList(0, Math.min(GROUPS_SHOWN, parts.size()))) {
            page.say(PART_INDENT + who(classes, part));
            part.steps().forEach(step -> page.say(line(classes, STEP_INDENT, step, page.width())));
            String pids = GroupText.pids(part.group());
            if (withPids && part.group().count() > 1 && !pids.isEmpty()) {
                page.say(STEP_INDENT + pids);
            }
            rest -= part.group().count();
        }
        if (rest > 0) {
            page.say(PART_INDENT + "and " + rest + " more");
        }
    }

    /**
     * In four lines at most, for the top of a screen: the largest group on each side, with one statement each.
     *
     * @param withHolders false where the server says who blocks
     */
    static List<String> brief(ClassNames classes, IncidentStory story, boolean withHolders, int width) {
        boolean ofPool = story.incident().kind().equals(Incident.POOL_EXHAUSTED);
        List<String> lines = new ArrayList<>();
        if (ofPool || story.waiters().isEmpty()) {
            lines.add(headline(story));
        } else {
            Part main = story.waiters().get(0);
            lines.add(headline(story)
                    + (story.waiters().size() > 1 ? ", " + main.group().count() : "")
                    + place(classes, main.group()));
            main.steps().forEach(step -> lines.add(line(classes, STEP_INDENT, step, width)));
        }
        if (withHolders && !story.holders().isEmpty()) {
            Part main = story.holders().get(0);
            lines.add(PART_INDENT + who(classes, main));
            main.steps().stream()
                    .filter(step -> !ofPool)
                    .min(Comparator.comparing(step -> !step.tookLock()))
                    .ifPresent(step -> lines.add(line(classes, STEP_INDENT, step, width)));
        } else if (withHolders && story.caveat() != null) {
            lines.add(PART_INDENT + story.caveat());
        }
        return lines;
    }

    static String headline(IncidentStory story) {
        return story.title() + " " + story.length() + (story.counts().isEmpty() ? "" : ": " + story.counts());
    }

    /** Such as "held by 2 idle in transaction for up to 9s in POST /refund at Refunds.refund:49"; one alone goes by its server pid. */
    private static String who(ClassNames classes, Part part) {
        ConnectionGroup group = part.group();
        boolean waits = group.first().state().equals(Activity.WAITING);
        Long pid = group.count() == 1 ? group.first().serverPid() : null;
        return part.role() + " " + (pid == null ? Long.toString(group.count()) : "server pid " + pid)
                + (waits ? "" : " " + group.state())
                + Phrases.known(group.count() > 1 ? " for up to " : " for ", group.longest(Activity::age))
                + place(classes, group);
    }

    private static String place(ClassNames classes, ConnectionGroup group) {
        List<String> owners = group.each(entry -> Trouble.whose(classes, entry));
        int endpoints = group.each(Activity::endpoint).size();
        return (owners.size() == 1 ? owners.get(0) : endpoints > 1 ? " in " + endpoints + " endpoints" : "")
                + group.sites().stream()
                        .findFirst()
                        .map(site -> " at " + FrameText.brief(classes, site))
                        .orElse("");
    }

    /** The statement gives way to its line. */
    static String line(ClassNames classes, String indent, Step step, int width) {
        String site = step.site() == null ? "" : " at " + FrameText.brief(classes, step.site());
        return step.query() == null
                ? indent + step.label() + site
                : Phrases.sql(
                                indent + step.label() + " ",
                                step.query(),
                                Math.max(width / 2, width - PlainText.width(PlainText.line(site)) - 1))
                        + (site.isEmpty() ? "" : " " + site);
    }
}
