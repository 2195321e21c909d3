package io.jdbcstat.show.report;

import static io.jdbcstat.stats.format.Column.number;
import static io.jdbcstat.stats.format.Column.text;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Heaviest;
import io.jdbcstat.stats.analysis.Waterfall;
import io.jdbcstat.stats.analysis.Waterfall.Line;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The example requests of a page. The costliest endpoints' come first, for as long as there is room. */
final class Waterfalls {
    private static final int MAX_LINES = 4000;

    private static final List<Column<Line>> LINE = Columns.join(
            Columns.within(Columns.REQUEST_STEP, Line::step),
            List.of(number("until", Line::end), text("loop", Line::loop)));

    private record Drawn(
            String endpoint, RequestExample example, boolean slowest, boolean chattiest, Waterfall waterfall) {}

    private Waterfalls() {}

    static void write(Snapshot snapshot, JsonOutput json) throws IOException {
        json.objects("waterfalls", fitting(snapshot.endpoints()), one -> {
            json.field("endpoint", one.endpoint);
            json.columns(Columns.REQUEST_EXAMPLE, one.example);
            json.field("slowest", one.slowest);
            json.field("chattiest", one.chattiest);
            json.field("before", one.waterfall.before());
            json.field("after", one.waterfall.after());
            json.objects("lines", one.waterfall.lines(), line -> json.columns(LINE, line));
        });
    }

    private static List<Drawn> fitting(List<EndpointStats> endpoints) {
        List<Drawn> drawn = new ArrayList<>();
        int room = MAX_LINES;
        for (EndpointStats endpoint : Heaviest.of(endpoints, EndpointStats::totalSqlTime, endpoints.size())) {
            List<RequestExample> examples = endpoint.examples();
            for (int i = 0; i < examples.size() && room > 0; i++) {
                Waterfall waterfall = Waterfall.of(examples.get(i));
                drawn.add(new Drawn(endpoint.name(), examples.get(i), i == 0, i == examples.size() - 1, waterfall));
                room -= 1 + waterfall.lines().size();
            }
        }
        return drawn;
    }
}
