package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The fields added to a driver's statement: 16 bytes. */
public interface StatementFields {
    /** The session of the connection that made the statement. */
    @Nullable
    Object jdbcstat$owner();

    void jdbcstat$owner(@Nullable Object value);

    /** A prepared statement's series, or the batch that a plain one is collecting. */
    @Nullable
    Object jdbcstat$text();

    void jdbcstat$text(@Nullable Object value);

    /** The execution whose results the application may still ask for, or the draw that the prepare made. */
    @Nullable
    Object jdbcstat$pending();

    void jdbcstat$pending(@Nullable Object value);

    /** A prepared statement's batch entries, or a plain one's fetch size. */
    int jdbcstat$number();

    void jdbcstat$number(int value);
}
