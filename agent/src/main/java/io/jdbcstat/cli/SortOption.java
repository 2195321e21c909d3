package io.jdbcstat.cli;

import io.jdbcstat.show.text.Sort;
import picocli.CommandLine.Option;

/** The option that orders statements. */
final class SortOption {
    private static final String KEYS = "total, calls, mean, p50, p95, p99, max, errors, rows or fetch";

    @Option(names = "--sort", paramLabel = "KEY", description = KEYS + ". Default: total.")
    private String key = "total";

    Sort sort() {
        Sort sort = Sort.named(key);
        if (sort == null) {
            throw new CommandException("cannot sort by " + key + "; give " + KEYS);
        }
        return sort;
    }
}
