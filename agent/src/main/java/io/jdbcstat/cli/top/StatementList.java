package io.jdbcstat.cli.top;

import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.Sort;
import io.jdbcstat.show.text.StatementTable;
import io.jdbcstat.show.text.StatementText;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The main table of {@code top}. */
final class StatementList extends Listing<PeriodRow> {
    private Sort sort;

    StatementList(Feed feed, Supplier<Selection> chosen) {
        super(feed, chosen);
        sort = chosen.get().sort();
    }

    @Override
    List<PeriodRow> chosenRows() {
        return selection().withLimit(Selection.NO_LIMIT).statements(feed.workload());
    }

    @Override
    boolean isIdle(PeriodRow row) {
        return feed.workload().isIdle(row);
    }

    @Override
    List<PeriodRow> allRows() {
        return feed.workload().rows();
    }

    @Override
    Object identity(PeriodRow row) {
        return row.key();
    }

    @Override
    List<String> lines(List<PeriodRow> rows, int width) {
        return StatementTable.rates(feed.workload(), selection(), rows, feed::trend, width);
    }

    @Override
    List<String> preview(PeriodRow row, int width) {
        // Breaking at spaces wastes some of the two lines.
        List<String> text = new Page(width)
                .say(Phrases.sql("", row.statement().query(), 3 * width / 2))
                .lines();
        return List.of(
                text.get(0),
                text.size() > 1 ? text.get(1) : "",
                StatementTable.origin(feed.workload().classes(), row.statement(), width));
    }

    @Override
    void detail(Page page, PeriodRow row) {
        new StatementText(page, feed.workload()).add(row);
    }

    @Override
    String title() {
        return "Statements by " + sort;
    }

    @Override
    List<String> notes() {
        return Stream.concat(
                        feed.workload().remarks().legend(column -> true).stream()
                                .limit(1),
                        Stream.ofNullable(chosen.get().endpoint()).map(name -> StatementTable.ENDPOINT_LEGEND))
                .toList();
    }

    @Override
    String whyEmpty() {
        return TextDump.whyNoRow(feed.workload(), selection());
    }

    @Override
    void stepSort(int by) {
        sort = sort.step(by);
    }

    private Selection selection() {
        return chosen.get().withSort(sort);
    }
}
