package io.jdbcstat.record.probe.entry;

import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * What tells one of Spring's handlers from others on the same route, such as {@code params [city]}. It is read from the
 * text of the mappings, which the application declared, and never from a request.
 */
final class SpringMappings {
    private static final List<String> CONDITIONS =
            List.of(", params [", ", headers [", ", consumes [", ", produces [", ", version [", ", and [");

    /** Its handlers of one route differ only in how they write the same answer. */
    private static final String DATA_REST = "org.springframework.data.rest.";

    private record Mapping(Set<String> verbs, Set<String> routes, String conditions) {
        /** @param text such as <code>{[GET, POST] [/a || /b], params [city]}</code> */
        static Mapping of(String text) {
            int last = text.length() - 1;
            int end = last;
            for (String condition : CONDITIONS) {
                int at = text.indexOf(condition);
                end = at >= 0 ? Math.min(end, at) : end;
            }
            Mapping mapping =
                    new Mapping(new HashSet<>(), new HashSet<>(), text.substring(Math.min(end + 1, last), last));
            for (StringTokenizer words = new StringTokenizer(text.substring(1, end), " ,|[]");
                    words.hasMoreTokens(); ) {
                String word = words.nextToken();
                (word.startsWith("/") || !mapping.routes.isEmpty() ? mapping.routes : mapping.verbs).add(word);
            }
            return mapping;
        }

        boolean overlaps(Mapping other) {
            return (routes.equals(other.routes) || !Collections.disjoint(routes, other.routes))
                    && (verbs.isEmpty() || other.verbs.isEmpty() || !Collections.disjoint(verbs, other.verbs));
        }
    }

    private final WeakIdentityMap<String> byHandler = new WeakIdentityMap<>(1 << 10);

    /** Empty if the route is the handler's alone, and null if that is not known yet. */
    @Nullable
    String conditionsOf(Object handler) {
        return byHandler.get(handler);
    }

    /** @param all each mapping with its handler */
    @SuppressWarnings("ReferenceEquality")
    String learn(Object handler, Map<?, ?> all) {
        String conditions = "";
        for (Map.Entry<?, ?> entry : all.entrySet()) {
            if (entry.getValue() == handler && !handler.toString().startsWith(DATA_REST)) {
                Mapping own = Mapping.of(entry.getKey().toString());
                conditions = !own.conditions.isEmpty() && countOverlaps(own, all) > 1 ? own.conditions : "";
            }
        }
        return byHandler.putIfAbsent(handler, conditions);
    }

    void tidy() {
        byHandler.purgeSome();
    }

    private static int countOverlaps(Mapping own, Map<?, ?> all) {
        int count = 0;
        for (Object mapping : all.keySet()) {
            count += own.overlaps(Mapping.of(mapping.toString())) ? 1 : 0;
        }
        return count;
    }
}
