package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.Span;
import java.io.IOException;
import java.util.List;

/** A {@link Coverage} as JSON, both ways. */
final class CoverageJson {
    private static final List<Column<Span>> SPAN =
            List.of(Column.instant("from", Span::from), Column.instant("to", Span::to));

    private static final List<Column<Mark>> MARK = List.of(
            Column.instant("at", Mark::at),
            Column.text("kind", Mark::kind),
            Column.text("jvm", Mark::jvm),
            Column.text("label", Mark::label));

    private CoverageJson() {}

    static void write(Coverage coverage, JsonOutput out) throws IOException {
        out.columns(SPAN, coverage.asked());
        out.field("of_period", coverage.ofPeriod());
        out.objects("kept", coverage.kept(), span -> out.columns(SPAN, span));
        out.objects("marks", coverage.marks(), mark -> out.columns(MARK, mark));
        out.values("unreadable", coverage.unreadable());
    }

    static Coverage read(JsonObject coverage) throws BadSnapshotException {
        return new Coverage(
                span(coverage),
                coverage.flag("of_period"),
                coverage.objects("kept", CoverageJson::span),
                coverage.objects(
                        "marks",
                        mark -> new Mark(
                                mark.instant("at"), mark.text("kind"), mark.text("jvm"), mark.optionalText("label"))),
                coverage.texts("unreadable"));
    }

    private static Span span(JsonObject span) throws BadSnapshotException {
        return new Span(span.instant("from"), span.instant("to"));
    }
}
