package io.jdbcstat.cli.gate;

import java.util.Comparator;
import java.util.Locale;

/** What statements are counted in: a test, an endpoint, or the whole run. */
record Scope(Kind kind, String name) implements Comparable<Scope> {
    static final Scope RUN = new Scope(Kind.RUN, "");

    private static final Comparator<Scope> ORDER =
            Comparator.comparing(Scope::kind).thenComparing(Scope::name);

    enum Kind {
        /** Counts the executions in all of its invocations. */
        TEST,
        /** Counts the most executions in one request, since tests may call it any number of times. */
        ENDPOINT,
        RUN;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public int compareTo(Scope other) {
        return ORDER.compare(this, other);
    }

    /** As in "test com.acme.CartTest#pays". */
    String title() {
        return kind == Kind.RUN ? "the run" : kind.word() + " " + name;
    }
}
