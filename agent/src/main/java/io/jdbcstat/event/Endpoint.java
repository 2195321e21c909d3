package io.jdbcstat.event;

import io.jdbcstat.stats.EndpointStats;

/** The name of a request. */
public final class Endpoint extends Subject {
    /** For the work of threads that are past the bound. */
    public static final Endpoint OTHER = new Endpoint(EndpointStats.OTHER_KIND, EndpointStats.OTHER);

    public static final String HTTP = "http";
    public static final String GRAPHQL = "graphql";
    public static final String TASK = "task";
    public static final String TEST = "test";

    public final String kind;
    public final String name;

    /** A test's counts, loops and lines are compared from run to run, so none of them is left to chance. */
    public final boolean isTest;

    /** Its requests that were sure to be drawn. Application threads count them without a lock. */
    public int firstRequests;

    public Endpoint(String kind, String name) {
        super(Keys.ofNames(name, null));
        this.kind = kind;
        this.name = name;
        this.isTest = kind.equals(TEST);
    }
}
