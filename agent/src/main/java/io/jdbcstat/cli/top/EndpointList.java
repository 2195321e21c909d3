package io.jdbcstat.cli.top;

import io.jdbcstat.show.text.EndpointSort;
import io.jdbcstat.show.text.EndpointTable;
import io.jdbcstat.show.text.EndpointText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import java.util.List;
import java.util.function.Supplier;

/** The table of endpoints in {@code top}. */
final class EndpointList extends Listing<PeriodEndpoint> {
    private EndpointSort sort = EndpointSort.TOTAL;

    EndpointList(Feed feed, Supplier<Selection> chosen) {
        super(feed, chosen);
    }

    @Override
    List<PeriodEndpoint> chosenRows() {
        return chosen.get().endpoints(feed.workload(), sort);
    }

    @Override
    boolean isIdle(PeriodEndpoint row) {
        return feed.workload().isIdle(row);
    }

    @Override
    List<PeriodEndpoint> allRows() {
        return feed.workload().period().endpoints();
    }

    @Override
    Object identity(PeriodEndpoint row) {
        return row.name();
    }

    @Override
    List<String> lines(List<PeriodEndpoint> rows, int width) {
        return EndpointTable.rates(feed.workload(), sort, rows, width);
    }

    @Override
    List<String> preview(PeriodEndpoint row, int width) {
        List<String> notes = EndpointTable.notes(feed.workload(), List.of(row));
        return List.of(row.name(), notes.isEmpty() ? "" : notes.get(0), EndpointTable.LEGEND);
    }

    @Override
    void detail(Page page, PeriodEndpoint row) {
        new EndpointText(page, feed.workload()).add(row);
    }

    @Override
    String title() {
        return sort.title();
    }

    @Override
    List<String> notes() {
        return List.of();
    }

    @Override
    String whyEmpty() {
        return EndpointTable.whyNoRow(feed.snapshot(), chosen.get());
    }

    @Override
    void stepSort(int by) {
        sort = sort.step(by);
    }
}
