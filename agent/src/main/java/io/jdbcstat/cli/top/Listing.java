package io.jdbcstat.cli.top;

import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table of {@code top}, with a cursor that follows its row when the order changes.
 *
 * @param <R> a row
 */
abstract class Listing<R> {
    final Feed feed;
    final Supplier<Selection> chosen;

    /** Null while the cursor rests on the first row, whichever that is. */
    private @Nullable Object followed;

    private @Nullable Object opened;

    Listing(Feed feed, Supplier<Selection> chosen) {
        this.feed = feed;
        this.chosen = chosen;
    }

    /** In order, with the idle ones and those past the limit. */
    abstract List<R> chosenRows();

    abstract boolean isIdle(R row);

    /** Every row of the period, so that an open one does not depend on the filter or the limit. */
    abstract List<R> allRows();

    /** What stays the same about a row from one reading to the next. */
    abstract Object identity(R row);

    /** A header, and a line for each row. */
    abstract List<String> lines(List<R> rows, int width);

    /** What the table has no room for, of the row under the cursor. */
    abstract List<String> preview(R row, int width);

    abstract void detail(Page page, R row);

    /** What is listed, and in what order. */
    abstract String title();

    /** What the columns would mislead without. */
    abstract List<String> notes();

    abstract String whyEmpty();

    abstract void stepSort(int by);

    /** An idle row is listed only if it was searched for, or would vanish from under the cursor. */
    final List<R> rows() {
        boolean searched = chosen.get().narrows();
        return chosenRows().stream()
                .filter(row -> searched || !isIdle(row) || identity(row).equals(followed))
                .limit(chosen.get().limit())
                .toList();
    }

    final int cursor(List<R> rows) {
        return Math.max(0, rows.stream().map(this::identity).toList().indexOf(followed));
    }

    final void move(int by) {
        List<R> rows = rows();
        int to = Math.min(rows.size() - 1, cursor(rows) + by);
        followed = to <= 0 ? null : identity(rows.get(to));
    }

    final void toFirstRow() {
        followed = null;
    }

    /** Opens the row under the cursor; false if there is none. */
    final boolean open() {
        List<R> rows = rows();
        opened = rows.isEmpty() ? null : identity(rows.get(cursor(rows)));
        return opened != null;
    }

    final Optional<R> opened() {
        return allRows().stream().filter(row -> identity(row).equals(opened)).findFirst();
    }

    final void detailOfOpened(Page page) {
        opened().ifPresentOrElse(row -> detail(page, row), () -> page.say("This row has been reset or evicted."));
    }
}
