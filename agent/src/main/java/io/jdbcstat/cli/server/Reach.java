package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which {@code db} labels of a snapshot mean the database that we are connected to. The same name alone proves
 * nothing, since staging and production share it. No host that a snapshot names is ever looked up or contacted.
 */
final class Reach {
    private static final Pattern LABEL = Pattern.compile("(?:postgresql|mysql|mariadb)[^/]*//([^/]*)(?:/(.*))?");
    private static final Pattern LOOPBACK = Pattern.compile("^(127\\.0\\.0\\.1|\\[::1]):");
    private static final int LABELS_NAMED = 3;

    private final String ownLabel;

    /** Kept from one reading to the next, since the proof by ids comes and goes with the connections. */
    private final Set<String> reached = new HashSet<>();

    /** The {@code declared} labels are those that the user says are this database. */
    Reach(String ownLabel, List<String> declared) {
        this.ownLabel = ownLabel;
        reached.addAll(declared);
    }

    /** The labels in these snapshots that are reached. */
    Set<String> in(List<Snapshot> snapshots, Backends backends) throws ServerException {
        Set<String> labels = labels(snapshots);
        List<String> namesakes = labels.stream()
                .filter(label -> hasName(label, backends.database()))
                .toList();
        namesakes.stream()
                .filter(label -> !Collections.disjoint(addresses(label), addresses(ownLabel)))
                .forEach(reached::add);
        // Two servers can give out the same ids, so these count only where no address agrees, and for one label.
        if (Collections.disjoint(labels, reached)) {
            List<String> proven = namesakes.stream()
                    .filter(label -> hasEveryConnection(label, snapshots, backends))
                    .toList();
            if (proven.size() == 1) {
                reached.addAll(proven);
            }
        }
        if (!labels.isEmpty() && Collections.disjoint(labels, reached)) {
            throw new ServerException(namesakes.isEmpty() ? noneHasTheName(labels) : unproven(namesakes.get(0)));
        }
        labels.retainAll(reached);
        return labels;
    }

    private String noneHasTheName(Set<String> labels) {
        return "the application does not use " + ownLabel + ", but "
                + labels.stream().limit(LABELS_NAMED).collect(Collectors.joining(", "))
                + "; give that to --server, or to --server-db if it is the same database";
    }

    private String unproven(String namesake) {
        return "the application uses another address than " + ownLabel + ", and its connection ids do not match the"
                + " server's, as happens behind a pooler such as PgBouncer; if it is the same database, add"
                + " --server-db " + namesake;
    }

    private static Set<String> labels(List<Snapshot> snapshots) {
        return snapshots.stream()
                .flatMap(snapshot -> Stream.concat(
                        snapshot.statements().stream().map(row -> row.key().db()),
                        snapshot.activity().stream().map(Activity::db)))
                .filter(label -> label != null && !label.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean hasName(String label, String database) {
        Matcher parts = LABEL.matcher(label);
        Matcher own = LABEL.matcher(ownLabel);
        if (!parts.matches() || parts.group(2) == null || isPostgres(label) != isPostgres(ownLabel)) {
            return false;
        }
        // A pooler may offer the database under another name.
        return parts.group(2).equals(database)
                || (own.matches() && parts.group(2).equals(own.group(2)));
    }

    /** The other two products' drivers reach each other's servers. */
    private static boolean isPostgres(String label) {
        return label.startsWith("postgresql");
    }

    private static Set<String> addresses(String label) {
        Matcher parts = LABEL.matcher(label);
        return !parts.matches()
                ? Set.of()
                : Arrays.stream(parts.group(1).toLowerCase(Locale.ROOT).split(",", -1))
                        .map(address -> LOOPBACK.matcher(address).replaceFirst("localhost:"))
                        .collect(Collectors.toSet());
    }

    private static boolean hasEveryConnection(String label, List<Snapshot> snapshots, Backends backends) {
        List<Boolean> found = snapshots.stream()
                .flatMap(snapshot -> snapshot.activity().stream()
                        .filter(entry -> Objects.equals(entry.db(), label) && entry.serverPid() != null)
                        .map(entry -> backends.of(entry, snapshot.info().takenAt()) != null))
                .toList();
        return !found.isEmpty() && !found.contains(false);
    }
}
