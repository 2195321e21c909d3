package io.jdbcstat.stack;

import io.jdbcstat.stats.CallPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the lines that only pass other code's SQL on, such as a DAO's {@code query(sql)}, from the paths alone.
 *
 * <p>A line is plumbing if it sends many different statements, and two of its callers have none of them in common: then
 * the caller chooses the statement, not the line. So a line that flushes the same ten inserts for everybody is none.
 */
final class Plumbing {
    private static final int MANY_STATEMENTS = 5;
    private static final int MAX_LAYERS = 24;
    private static final int MAX_CALLERS_COMPARED = 64;

    /** A path of one statement, from the frame that is its site so far. */
    record Use(long queryId, List<String> path) {}

    private Plumbing() {}

    static Set<String> among(List<Use> all) {
        Set<String> plumbing = new HashSet<>();
        Map<String, List<Use>> byLine = new HashMap<>();
        List<Use> moved = all;
        for (int layer = 0; layer < MAX_LAYERS && !moved.isEmpty(); layer++) {
            Set<String> grown = new HashSet<>();
            for (Use use : moved) {
                if (use.path.size() > 1 && !use.path.get(1).equals(CallPath.CUT)) {
                    byLine.computeIfAbsent(use.path.get(0), line -> new ArrayList<>())
                            .add(use);
                    grown.add(use.path.get(0));
                }
            }
            moved = new ArrayList<>();
            for (String line : grown) {
                List<Use> uses = Objects.requireNonNull(byLine.get(line));
                if (plumbing.contains(line) || isPlumbing(uses)) {
                    plumbing.add(line);
                    byLine.remove(line);
                    for (Use use : uses) {
                        moved.add(new Use(use.queryId, use.path.subList(1, use.path.size())));
                    }
                }
            }
        }
        return Set.copyOf(plumbing);
    }

    private static boolean isPlumbing(List<Use> uses) {
        if (uses.size() < MANY_STATEMENTS) {
            return false;
        }
        Set<Long> statements = new HashSet<>();
        Map<List<String>, Set<Long>> byCaller = new LinkedHashMap<>();
        for (Use use : uses) {
            statements.add(use.queryId);
            byCaller.computeIfAbsent(use.path, path -> new HashSet<>()).add(use.queryId);
        }
        List<Set<Long>> callers = new ArrayList<>(new LinkedHashSet<>(byCaller.values()));
        int compared = statements.size() < MANY_STATEMENTS ? 0 : Math.min(callers.size(), MAX_CALLERS_COMPARED);
        for (int one = 0; one < compared; one++) {
            for (int other = 0; other < one; other++) {
                if (Collections.disjoint(callers.get(one), callers.get(other))) {
                    return true;
                }
            }
        }
        return false;
    }
}
