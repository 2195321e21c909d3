package io.jdbcstat.show.report;

import io.jdbcstat.show.text.IncidentStory;
import io.jdbcstat.show.text.IncidentStory.Part;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Troubles;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.util.List;

/** The page's incidents and its troubles of the moment, as the terminal tells them. */
final class IncidentView {
    private static final List<Column<IncidentStory.Step>> STEP = List.of(
            Column.text("label", IncidentStory.Step::label),
            Column.id("queryid", IncidentStory.Step::queryId),
            Column.text("query", IncidentStory.Step::query),
            Column.text("site", IncidentStory.Step::site));

    private IncidentView() {}

    static void write(Snapshot snapshot, JsonOutput json) throws IOException {
        json.objects("incidents", IncidentStory.ofAll(IncidentList.in(snapshot)), story -> {
            writeHeading(story, json);
            json.field("cost", story.incident().cost());
            json.field("caveat", story.caveat());
            json.objects("waiters", story.waiters(), part -> write(part, json));
            json.objects("holders", story.holders(), part -> write(part, json));
        });
        json.objects("troubles", IncidentStory.ofAll(Troubles.in(snapshot)), story -> writeHeading(story, json));
    }

    private static void writeHeading(IncidentStory story, JsonOutput json) throws IOException {
        json.columns(Columns.INCIDENT, story.incident());
        json.field("title", story.title());
        json.field("duration", story.incident().duration());
        json.field("counts", story.counts());
    }

    private static void write(Part part, JsonOutput json) throws IOException {
        ConnectionGroup group = part.group();
        json.field("role", part.role());
        json.field("count", group.count());
        json.field("state", group.state());
        json.field("age", group.longest(Activity::age));
        json.values("endpoints", group.each(Activity::endpoint));
        json.values("threads", group.each(Activity::thread));
        json.values("sites", group.sites());
        json.values("server_pids", group.each(Activity::serverPid));
        json.objects("steps", part.steps(), step -> json.columns(STEP, step));
    }
}
