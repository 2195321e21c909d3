package io.jdbcstat.aggregate;

import io.jdbcstat.event.Database;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Sighting;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the other connections of one look tell about a connection. */
final class Peers {
    private final Paths paths;
    private final Map<Long, Set<String>> poolsByDatabase = new HashMap<>();
    private final Map<List<?>, List<String>> borrowsByUse = new HashMap<>();

    Peers(List<Sighting> sightings, Paths paths) {
        this.paths = paths;
        for (Sighting seen : sightings) {
            Pool pool = seen.pool();
            Database database = seen.database();
            if (pool != null && database != null) {
                poolsByDatabase
                        .computeIfAbsent(database.key, key -> new HashSet<>())
                        .add(pool.name);
            }
            List<String> borrow = paths.ofBorrow(seen);
            if (!borrow.isEmpty() && !seen.lastUse().isEmpty()) {
                borrowsByUse.merge(useOf(seen), borrow, (one, other) -> one.equals(other) ? one : List.of());
            }
        }
    }

    /** Few borrows have a stack. The others were borrowed where those were that the same code has left the same way. */
    List<String> borrowPathOf(Sighting holder) {
        List<String> own = paths.ofBorrow(holder);
        return own.isEmpty() ? borrowsByUse.getOrDefault(useOf(holder), own) : own;
    }

    private static List<?> useOf(Sighting holder) {
        return Arrays.asList(holder.pool(), holder.state(), holder.lastUse());
    }

    /**
     * A connection that was never lent or used is a spare of its database's pool. Of several pools, it is the one after
     * which the thread that opened it is named.
     */
    @Nullable
    String poolOf(Sighting seen) {
        Pool pool = seen.pool();
        Database database = seen.database();
        if (pool != null || database == null || seen.context() != null) {
            return pool == null ? null : pool.name;
        }
        Set<String> pools = poolsByDatabase.getOrDefault(database.key, Set.of());
        String opener = Objects.requireNonNullElse(seen.threadName(), "");
        return pools.stream()
                .filter(name -> pools.size() == 1 || opener.startsWith(name + " ") || opener.startsWith(name + ":"))
                .findFirst()
                .orElse(null);
    }
}
