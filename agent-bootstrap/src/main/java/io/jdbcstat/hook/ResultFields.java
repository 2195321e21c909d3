package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The field added to a driver's result set. */
public interface ResultFields {
    /** The execution that the rows come from; null when nobody follows them. */
    @Nullable
    Object jdbcstat$execution();

    void jdbcstat$execution(@Nullable Object value);
}
