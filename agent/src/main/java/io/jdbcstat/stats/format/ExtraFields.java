package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.StatementKey;
import java.io.IOException;

/** Fields that a command adds to the JSON of a snapshot. A reader of the snapshot passes over them. */
public interface ExtraFields {
    ExtraFields NONE = new ExtraFields() {};

    /** Called once, in the outer object. */
    default void snapshot(JsonOutput json) throws IOException {}

    /** Called in each of {@code statements}. */
    default void statement(JsonOutput json, StatementKey key) throws IOException {}

    /** Called in each of {@code activity}, but not in that of the last borrow timeout. */
    default void activity(JsonOutput json, Activity entry) throws IOException {}
}
