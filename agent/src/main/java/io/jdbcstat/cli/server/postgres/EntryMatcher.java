package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of pg_stat_statements for each of our rows.
 *
 * @param keys the {@link MatchKeys} of the server's text, by its query id
 * @param otherRoles for each user, the roles that SET ROLE lets it become
 */
record EntryMatcher(Set<EntryId> entries, Map<String, List<String>> keys, Map<String, Set<String>> otherRoles) {
    Map<StatementKey, List<EntryId>> match(Collection<StatementStats> rows) {
        MatchKeys matchKeys = new MatchKeys();
        Map<StatementKey, List<String>> ourKeys = new HashMap<>();
        rows.forEach(row -> ourKeys.put(row.key(), matchKeys.ofOurs(row.key().queryId(), row.query())));
        Set<String> wanted = new HashSet<>();
        ourKeys.values().forEach(wanted::addAll);

        Map<String, List<EntryId>> entriesByKey = new HashMap<>();
        Set<String> rolesSeen = new HashSet<>();
        for (EntryId id : entries) {
            rolesSeen.add(String.valueOf(id.role()));
            keys.getOrDefault(id.id(), List.of()).stream()
                    .filter(wanted::contains)
                    .findFirst()
                    .ifPresent(key -> entriesByKey
                            .computeIfAbsent(key, first -> new ArrayList<>())
                            .add(id));
        }
        Map<StatementKey, List<EntryId>> matches = new HashMap<>();
        ourKeys.forEach((row, candidates) -> {
            List<EntryId> ids = candidates.stream()
                    .flatMap(key -> entriesByKey.getOrDefault(key, List.of()).stream())
                    .toList();
            List<EntryId> ours = ofUser(ids, row.user(), rolesSeen);
            if (!ours.isEmpty()) {
                matches.put(row, ours);
            }
        });
        return matches;
    }

    /** The server counts under the current role, which SET ROLE changes. A pooler can log in as any other. */
    private List<EntryId> ofUser(List<EntryId> ids, @Nullable String user, Set<String> rolesSeen) {
        if (user != null) {
            for (Set<String> roles : List.of(Set.of(user), otherRoles.getOrDefault(user, Set.of()))) {
                List<EntryId> found =
                        ids.stream().filter(id -> roles.contains(id.role())).toList();
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        return user != null && rolesSeen.contains(user) ? List.of() : ids;
    }
}
