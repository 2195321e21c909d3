package io.jdbcstat.stats;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the application fills a statement's values. It holds their types, and never a value.
 *
 * @param joinedTypes one for each {@code ?} and each folded list of the statement's text, as docs/server.md describes
 *     them. They are one string, since a row keeps them for good
 * @param callSite the line at which it was first seen
 */
public record Binding(String joinedTypes, @Nullable String callSite) {
    public static final String SEPARATOR = ";";

    /** For each statement. */
    public static final int MAX = 4;

    public static Binding of(List<String> types, @Nullable String callSite) {
        return new Binding(String.join(SEPARATOR, types), callSite);
    }

    public List<String> types() {
        return joinedTypes.isEmpty() ? List.of() : List.of(joinedTypes.split(SEPARATOR, -1));
    }

    /** The known ones, and as many others as fit. */
    public static List<Binding> union(List<Binding> known, List<Binding> more) {
        List<Binding> all = new ArrayList<>(known);
        for (Binding binding : more) {
            if (all.size() < MAX && all.stream().noneMatch(each -> each.joinedTypes.equals(binding.joinedTypes))) {
                all.add(binding);
            }
        }
        return all.size() == known.size() ? known : List.copyOf(all);
    }
}
