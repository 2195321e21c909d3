package io.jdbcstat.show.report;

import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Shares out an endpoint's time in a statement among the stacks that lead to it.
 *
 * <p>That time is measured, but stacks are kept by statement and line. Where several endpoints use one line, a stack is
 * an endpoint's if its outer methods are known to be that endpoint's alone: from its name, or from the lines that only it
 * uses. If no stack is, the endpoint gets the line without its callers, and never another endpoint's.
 */
final class EndpointPaths {
    /** @param frames innermost first; empty if no stack was taken */
    record Path(List<String> frames, double ms) {}

    private record Sender(String endpoint, EndpointStatement part) {}

    private static final Pattern LAMBDA = Pattern.compile("\\.lambda\\$([^.]+)\\$[0-9]+$");

    private final Map<StatementKey, List<CallSite>> sites = new HashMap<>();
    private final Map<StatementKey, List<Sender>> senders = new HashMap<>();
    private final Map<String, Set<String>> endpointsByMethod = new HashMap<>();
    private final Map<String, String> methodsByFrame = new HashMap<>();
    private final IdentityHashMap<CallSite, List<Set<String>>> ownersBySite = new IdentityHashMap<>();

    EndpointPaths(Snapshot snapshot) {
        for (EndpointStats endpoint : snapshot.endpoints()) {
            note(entryOf(endpoint), endpoint.name());
            for (EndpointStatement part : endpoint.byStatement()) {
                senders.computeIfAbsent(part.key(), key -> new ArrayList<>(1)).add(new Sender(endpoint.name(), part));
            }
        }
        for (StatementStats row : snapshot.statements()) {
            sites.put(row.key(), row.callSites());
            for (CallSite site : row.callSites()) {
                List<Sender> users = usersOf(row.key(), site);
                for (CallPath path : users.size() == 1 ? site.stacks() : List.<CallPath>of()) {
                    path.frames().forEach(frame -> note(methodOf(frame), users.get(0).endpoint));
                }
            }
        }
    }

    /** The method that an endpoint is named after, if it is. */
    static String entryOf(EndpointStats endpoint) {
        return endpoint.name().replace('#', '.');
    }

    /** A frame without its file and line. A lambda counts as the method that it is written in. */
    String methodOf(String frame) {
        return methodsByFrame.computeIfAbsent(frame, whole -> {
            int bracket = whole.indexOf('(');
            return LAMBDA.matcher(bracket < 0 ? whole : whole.substring(0, bracket))
                    .replaceFirst(".$1");
        });
    }

    /** They add up to the part's time. */
    List<Path> of(String endpoint, EndpointStatement part) {
        List<Path> paths = new ArrayList<>();
        for (CallSite site : sites.getOrDefault(part.key(), List.of())) {
            List<Sender> users = usersOf(part.key(), site);
            if (users.size() == 1 && users.get(0).endpoint.equals(endpoint)) {
                addAll(site, paths);
            } else if (part.callSites().contains(site.frame())) {
                double all = users.stream()
                        .mapToDouble(user -> user.part.totalExecTime())
                        .sum();
                addOwn(endpoint, site, all == 0 ? 0 : part.totalExecTime() / all, paths);
            }
        }
        double found = paths.stream().mapToDouble(Path::ms).sum();
        if (found == 0) {
            return List.of(new Path(part.callSites().stream().limit(1).toList(), part.totalExecTime()));
        }
        return paths.stream()
                .map(path -> new Path(path.frames, path.ms / found * part.totalExecTime()))
                .toList();
    }

    /** All of a site, with the time that its stacks do not account for. */
    static void addAll(CallSite site, List<Path> paths) {
        double left = site.totalExecTime();
        for (CallPath path : site.stacks()) {
            paths.add(new Path(path.frames(), path.totalExecTime()));
            left -= path.totalExecTime();
        }
        if (left > site.totalExecTime() / 1000) {
            paths.add(new Path(site.frame().equals(CallSite.OTHER) ? List.of() : List.of(site.frame()), left));
        }
    }

    private void addOwn(String endpoint, CallSite site, double share, List<Path> paths) {
        List<Set<String>> owners = ownersBySite.computeIfAbsent(site, this::ownersOfStacks);
        int before = paths.size();
        for (int i = 0; i < owners.size(); i++) {
            if (owners.get(i).contains(endpoint)) {
                paths.add(new Path(
                        site.stacks().get(i).frames(), site.stacks().get(i).totalExecTime()));
            }
        }
        if (paths.size() == before) {
            paths.add(new Path(List.of(site.frame()), share * site.totalExecTime()));
        }
    }

    /** The outermost method that is neither in all the site's stacks nor known of several endpoints decides. */
    private List<Set<String>> ownersOfStacks(CallSite site) {
        List<List<String>> stacks = site.stacks().stream()
                .map(path -> path.frames().stream()
                        .filter(frame -> !Frames.isLibrary(frame))
                        .map(this::methodOf)
                        .toList())
                .toList();
        List<Set<String>> owners = new ArrayList<>();
        for (List<String> methods : stacks) {
            Set<String> owner = Set.of();
            for (int i = methods.size() - 1; i >= 0; i--) {
                String method = methods.get(i);
                Set<String> known = endpointsByMethod.getOrDefault(method, Set.of());
                if (known.size() < 2
                        && !(stacks.size() > 1 && stacks.stream().allMatch(other -> other.contains(method)))) {
                    owner = known;
                    break;
                }
            }
            owners.add(owner);
        }
        return owners;
    }

    /** A statement's only sender has all its lines. */
    private List<Sender> usersOf(StatementKey key, CallSite site) {
        List<Sender> all = senders.getOrDefault(key, List.of());
        return all.size() == 1
                ? all
                : all.stream()
                        .filter(one -> one.part.callSites().contains(site.frame()))
                        .toList();
    }

    /** Two are enough to know that a method is shared. */
    private void note(String method, String endpoint) {
        Set<String> known = endpointsByMethod.computeIfAbsent(method, unseen -> new HashSet<>(2));
        if (known.size() < 2) {
            known.add(endpoint);
        }
    }
}
