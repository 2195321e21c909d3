package io.jdbcstat.cli.server;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A connection that blocks others, and all that wait behind it. Each waiter stands once, under the blocker that is
 * nearest to the root.
 *
 * @param waiters the longest waiting first
 */
public record BlockingChain(Party root, List<Waiter> waiters) {
    /** One that waits {@code behind} the connection with that id: the root, or another waiter. */
    public record Waiter(Party party, long behind) {}

    /** Those in the server's queue for a lock can form a ring, until it finds the deadlock and ends one of them. */
    public boolean isDeadlock() {
        return !root.backend().blockedBy().isEmpty();
    }

    public Stream<Party> parties() {
        return Stream.concat(Stream.of(root), waiters.stream().map(Waiter::party));
    }

    /** The longest chain first. Two holders of one shared lock each get a chain with the same waiters. */
    static List<BlockingChain> among(Collection<Backend> backends, Function<Long, Party> parties) {
        Map<Long, List<Long>> waitersOf = new HashMap<>();
        for (Backend waiter : backends) {
            waiter.blockedBy()
                    .forEach(blocker -> waitersOf
                            .computeIfAbsent(blocker, first -> new ArrayList<>())
                            .add(waiter.pid()));
        }
        List<Party> blockers = waitersOf.keySet().stream().sorted().map(parties).toList();
        List<BlockingChain> chains = new ArrayList<>();
        Set<Long> placed = new HashSet<>();
        for (Party blocker : blockers) {
            if (blocker.backend().blockedBy().isEmpty()) {
                chains.add(from(blocker, waitersOf, parties, placed));
            }
        }
        for (Party blocker : blockers) {
            long pid = blocker.backend().pid();
            if (!placed.contains(pid) && isInRing(pid, waitersOf)) {
                chains.add(from(blocker, waitersOf, parties, placed));
            }
        }
        chains.sort(Comparator.comparingInt(chain -> -chain.waiters.size()));
        return List.copyOf(chains);
    }

    private static BlockingChain from(
            Party root, Map<Long, List<Long>> waitersOf, Function<Long, Party> parties, Set<Long> placed) {
        long rootPid = root.backend().pid();
        Map<Long, Long> behind = behind(rootPid, waitersOf);
        placed.add(rootPid);
        placed.addAll(behind.keySet());
        return new BlockingChain(
                root,
                behind.entrySet().stream()
                        .filter(wait -> wait.getKey() != rootPid)
                        .map(wait -> new Waiter(parties.apply(wait.getKey()), wait.getValue()))
                        .sorted(Comparator.comparing(
                                waiter -> waiter.party.backend().age(),
                                Comparator.nullsLast(Comparator.reverseOrder())))
                        .toList());
    }

    private static boolean isInRing(long pid, Map<Long, List<Long>> waitersOf) {
        return behind(pid, waitersOf).containsKey(pid);
    }

    /** All that wait for this one, directly or not, each with its blocker on the shortest way there. */
    private static Map<Long, Long> behind(long root, Map<Long, List<Long>> waitersOf) {
        Map<Long, Long> behind = new HashMap<>();
        Deque<Long> blockers = new ArrayDeque<>(List.of(root));
        while (!blockers.isEmpty()) {
            Long blocker = blockers.remove();
            for (Long waiter : waitersOf.getOrDefault(blocker, List.of())) {
                if (behind.putIfAbsent(waiter, blocker) == null) {
                    blockers.add(waiter);
                }
            }
        }
        return behind;
    }
}
