package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The field added to a driver's connection. */
public interface ConnectionFields {
    @Nullable
    Object jdbcstat$session();

    void jdbcstat$session(@Nullable Object value);
}
