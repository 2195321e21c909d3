package io.jdbcstat.record.instrument;

import io.jdbcstat.stats.DriverStatus;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Which classes were instrumented or skipped, and why, so that an empty table can explain itself. */
public final class DriverReport implements Predicate<String> {
    private static final int MAX_LINES = 200;
    private static final int MAX_CLASSES = 5000;

    private final Map<String, DriverStatus> lines = new TreeMap<>();
    private final Set<String> jdbcClasses = ConcurrentHashMap.newKeySet();

    /** Whether the class of this name is a driver's or a wrapper's. */
    @Override
    public boolean test(String className) {
        return jdbcClasses.contains(className);
    }

    public synchronized List<DriverStatus> lines() {
        return List.copyOf(lines.values());
    }

    void addJdbcClass(String className) {
        if (jdbcClasses.size() < MAX_CLASSES) {
            jdbcClasses.add(className);
        }
    }

    synchronized void add(String className, boolean instrumented, String reason) {
        int dot = className.lastIndexOf('.');
        String name = dot < 0 ? "(default package)" : className.substring(0, dot);
        String key = name + ' ' + reason;
        DriverStatus known = lines.get(key);
        if (known != null || lines.size() < MAX_LINES) {
            lines.put(key, new DriverStatus(name, instrumented, known == null ? 1 : known.classes() + 1, reason));
        }
    }
}
