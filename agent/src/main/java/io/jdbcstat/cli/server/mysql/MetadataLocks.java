package io.jdbcstat.cli.server.mysql;

import static java.util.Map.entry;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Who waits for whom among the metadata locks. The server lists the locks and not the waits, so those are worked out
 * by its own rules, from the compatibility matrices in MySQL's mdl.cc.
 */
record MetadataLocks(List<Lock> locks) {
    static final String INSTRUMENT = "wait/lock/metadata/sql/mdl";

    private static final String LOCKS = """
            processlist_id, object_type, object_schema, object_name, lock_type, lock_status = 'GRANTED'
            from performance_schema.metadata_locks join performance_schema.threads on thread_id = owner_thread_id
            where lock_status in ('GRANTED', 'PENDING') and processlist_id is not null""";

    private static final String INTENTION = "INTENTION_EXCLUSIVE";
    private static final String SHARED = "SHARED";
    private static final String READ = "SHARED_READ";
    private static final String WRITE = "SHARED_WRITE";
    private static final String LOW_WRITE = "SHARED_WRITE_LOW_PRIO";
    private static final String UPGRADABLE = "SHARED_UPGRADABLE";
    private static final String READ_ONLY = "SHARED_READ_ONLY";
    private static final String NO_WRITE = "SHARED_NO_WRITE";
    private static final String NO_READ_WRITE = "SHARED_NO_READ_WRITE";
    private static final String EXCLUSIVE = "EXCLUSIVE";

    /** For each type that is asked for, the granted types that it waits for. One that is not listed waits for any. */
    private static final Map<String, Set<String>> HOLDERS = Map.ofEntries(
            entry(INTENTION, Set.of(SHARED, EXCLUSIVE)),
            entry(SHARED, Set.of(INTENTION, EXCLUSIVE)),
            entry("SHARED_HIGH_PRIO", Set.of(EXCLUSIVE)),
            entry(READ, Set.of(NO_READ_WRITE, EXCLUSIVE)),
            entry(WRITE, Set.of(READ_ONLY, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(LOW_WRITE, Set.of(READ_ONLY, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(UPGRADABLE, Set.of(UPGRADABLE, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(READ_ONLY, Set.of(WRITE, LOW_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(NO_WRITE, Set.of(WRITE, LOW_WRITE, UPGRADABLE, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(
                    NO_READ_WRITE,
                    Set.of(READ, WRITE, LOW_WRITE, UPGRADABLE, READ_ONLY, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)));

    /** Likewise, the waiting types that it queues behind. This is how one waiting ALTER TABLE stops every SELECT. */
    private static final Map<String, Set<String>> AHEAD = Map.ofEntries(
            entry(INTENTION, Set.of(SHARED, EXCLUSIVE)),
            entry(SHARED, Set.of(EXCLUSIVE)),
            entry(READ, Set.of(NO_READ_WRITE, EXCLUSIVE)),
            entry(WRITE, Set.of(NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(LOW_WRITE, Set.of(READ_ONLY, NO_WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(UPGRADABLE, Set.of(EXCLUSIVE)),
            entry(READ_ONLY, Set.of(WRITE, NO_READ_WRITE, EXCLUSIVE)),
            entry(NO_WRITE, Set.of(EXCLUSIVE)),
            entry(NO_READ_WRITE, Set.of(EXCLUSIVE)));

    /** One lock, held or asked for. The {@code object} is its type, schema and name. */
    record Lock(long pid, List<String> object, String type, boolean granted) {
        boolean waitsFor(Lock other) {
            if (other.pid == pid) {
                return false;
            }
            if (!other.granted) {
                return AHEAD.getOrDefault(type, Set.of()).contains(other.type);
            }
            Set<String> holders = HOLDERS.get(type);
            // MariaDB's one backup lock has types of its own, and those that writers take do not clash.
            return holders == null ? !isBackupWriter() || !other.isBackupWriter() : holders.contains(other.type);
        }

        private boolean isBackupWriter() {
            return type.matches("BACKUP_(.*DML|DDL|ALTER_COPY|COMMIT)");
        }
    }

    static boolean areShown(Queries queries) throws SQLException {
        return queries.hasPerformanceSchema()
                && queries.select(
                                "enabled from performance_schema.setup_instruments where name = ?",
                                row -> row.getString(1),
                                INSTRUMENT)
                        .contains("YES");
    }

    static MetadataLocks read(Queries queries) throws SQLException {
        return new MetadataLocks(queries.select(
                LOCKS,
                row -> new Lock(
                        row.getLong(1),
                        Arrays.asList(row.getString(2), row.getString(3), row.getString(4)),
                        String.valueOf(row.getString(5)),
                        row.getBoolean(6))));
    }

    /** Gives the ids of each waiter and of one of its blockers. */
    void forEachWait(BiConsumer<Long, Long> wait) {
        for (List<Lock> onOneObject :
                locks.stream().collect(Collectors.groupingBy(Lock::object)).values()) {
            for (Lock asked : onOneObject) {
                if (!asked.granted) {
                    onOneObject.stream().filter(asked::waitsFor).forEach(other -> wait.accept(asked.pid, other.pid));
                }
            }
        }
    }
}
