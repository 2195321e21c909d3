package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.SlowExample;
import java.util.ArrayList;
import java.util.List;

/** The slowest few executions of one row, slowest first. */
final class SlowExamples {
    private static final int KEPT = 3;
    private static final int EXAMPLE_BYTES = 250;

    private final List<SlowExample> examples = new ArrayList<>(1);

    void add(SlowExample example, PathPool pool) {
        int place = 0;
        while (place < examples.size() && examples.get(place).execTime() >= example.execTime()) {
            place++;
        }
        if (place < KEPT) {
            List<String> stack = pool.intern(example.stack());
            examples.add(
                    place,
                    new SlowExample(
                            example.at(),
                            example.execTime(),
                            example.thread(),
                            stack,
                            example.sqlstate(),
                            example.endpoint()));
            examples.subList(Math.min(KEPT, examples.size()), examples.size()).clear();
        }
    }

    List<SlowExample> toList() {
        return List.copyOf(examples);
    }

    void keepPaths(PathPool pool) {
        for (SlowExample example : examples) {
            pool.keep(example.stack());
        }
    }

    long bytes() {
        return (long) examples.size() * EXAMPLE_BYTES;
    }
}
