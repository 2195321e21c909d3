package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The fields added to a driver's result set: 8 bytes. */
public interface ResultFields {
    /** The session that the rows come from; null when nobody follows them. */
    @Nullable
    Object jdbcstat$source();

    void jdbcstat$source(@Nullable Object value);

    /** The sample of a recorded execution, or the series of a skipped one. */
    @Nullable
    Object jdbcstat$execution();

    void jdbcstat$execution(@Nullable Object value);
}
