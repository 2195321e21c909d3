package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a database server adds to the views. The agent loads this package, and so it cannot know the server's. */
public interface Remarks {
    Remarks NONE = new Remarks() {};

    /** Adds columns to the table of statements. */
    default void columns(TextTable<PeriodRow> table) {}

    /** What those columns mean; the first line says what they cover. */
    default List<String> legend(Predicate<String> hasColumn) {
        return List.of();
    }

    default List<String> detail(PeriodRow row) {
        return List.of();
    }

    /** Who blocks whom, in short; null when the server could not be asked, and empty when nobody is blocked. */
    default @Nullable List<String> blocking() {
        return null;
    }

    /** Adds a section for each chain of lock waits. */
    default void chains(Page page) {}

    default void connections(Page page, List<Activity> entries) {
        ActivityText.connections(page, entries);
    }
}
