package io.jdbcstat.cli.server;

import io.jdbcstat.show.text.Units;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The application's connections, joined to the server's by their ids. */
public final class ServerActivity {
    static final ServerActivity NONE = new ServerActivity(Map.of(), Map.of(), List.of());

    private final Map<Long, Backend> backends;
    private final Map<Long, Party> ours;
    private final List<BlockingChain> chains;

    private ServerActivity(Map<Long, Backend> backends, Map<Long, Party> ours, List<BlockingChain> chains) {
        this.backends = backends;
        this.ours = ours;
        this.chains = chains;
    }

    /** Joins what it can, and tells {@code problems} why it could not do more. */
    static ServerActivity join(
            List<Snapshot> snapshots, Set<String> reached, Backends server, Consumer<String> problems) {
        Map<Long, Party> ours = new HashMap<>();
        List<Activity> unjoined = new ArrayList<>();
        Duration oldest = Duration.ZERO;
        for (Snapshot snapshot : snapshots) {
            String jvm = snapshots.size() > 1 ? snapshot.info().jvmName() : null;
            for (Activity entry : snapshot.activity()) {
                if (entry.db() == null || !reached.contains(entry.db())) {
                    continue;
                }
                Duration age = Duration.between(snapshot.info().takenAt(), server.readAt());
                oldest = age.compareTo(oldest) > 0 ? age : oldest;
                Backend backend = server.of(entry, snapshot.info().takenAt());
                if (backend == null) {
                    unjoined.add(entry);
                } else {
                    ours.put(backend.pid(), new Party(backend, entry, usualCallSite(entry, snapshot), jvm));
                }
            }
        }
        if (oldest.compareTo(Backends.CLOCK_TOLERANCE) > 0) {
            problems.accept("the snapshot is " + Units.duration(1000.0 * oldest.toSeconds())
                    + " old, and the server's connections are those of now; read the running JVM to compare them");
        } else if (ours.isEmpty() && !unjoined.isEmpty() && server.problems().isEmpty()) {
            problems.accept(whyNoneIsJoined(unjoined, server));
        }
        server.problems().forEach(problems);
        // Where none of ours is known, any chain in the database may be the application's.
        List<BlockingChain> chains =
                BlockingChain.among(server.byPid().values(), pid -> party(pid, server.byPid(), ours)).stream()
                        .filter(chain -> chain.parties()
                                .anyMatch(party -> ours.isEmpty()
                                        ? server.database()
                                                .equals(party.backend().database())
                                        : party.ours() != null))
                        .toList();
        return new ServerActivity(server.byPid(), ours, chains);
    }

    /** Null if the connection is not known to be on this server. */
    public @Nullable Backend of(Activity entry) {
        Party party = entry.serverPid() == null ? null : ours.get(entry.serverPid());
        return party != null && entry.equals(party.ours()) ? party.backend() : null;
    }

    /** Those that it waits for directly. */
    public List<Party> blockersOf(Backend backend) {
        return backend.blockedBy().stream()
                .map(pid -> party(pid, backends, ours))
                .toList();
    }

    /** The lock waits in which the application blocks or is blocked; the longest chain first. */
    public List<BlockingChain> chains() {
        return chains;
    }

    /** False behind a pooler, where a connection that is not known to be ours may still be. */
    public boolean knowsOurs() {
        return !ours.isEmpty();
    }

    private static Party party(long pid, Map<Long, Backend> backends, Map<Long, Party> ours) {
        Party known = ours.get(pid);
        return known != null
                ? known
                : new Party(backends.getOrDefault(pid, Backend.unlisted(pid, null)), null, null, null);
    }

    private static String whyNoneIsJoined(List<Activity> entries, Backends server) {
        if (entries.stream().allMatch(entry -> entry.serverPid() == null)) {
            return "the snapshot has no server_pid, so no connection is joined; run this release of the agent";
        }
        return "the application's connection ids do not match the server's, so no connection is joined: "
                + (server.throughPooler()
                        ? "a pooler such as PgBouncer makes them up"
                        : "they have closed, or a pooler such as PgBouncer makes them up")
                + "; behind one, tell clients apart by their user or ApplicationName";
    }

    private static @Nullable String usualCallSite(Activity entry, Snapshot snapshot) {
        return snapshot.statements().stream()
                .filter(row -> Objects.equals(entry.queryId(), row.key().queryId())
                        && row.key().db().equals(entry.db()))
                .max(Comparator.comparingLong(StatementStats::calls))
                .map(StatementStats::mainCallSite)
                .orElse(null);
    }
}
