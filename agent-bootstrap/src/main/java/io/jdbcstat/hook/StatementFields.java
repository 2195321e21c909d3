package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The fields added to a driver's statement. */
public interface StatementFields {
    /** The state of the connection that made the statement. */
    @Nullable
    Object jdbcstat$owner();

    void jdbcstat$owner(@Nullable Object value);

    /** The text that it was prepared with. */
    @Nullable
    String jdbcstat$sql();

    void jdbcstat$sql(@Nullable String value);

    /** A prepared statement's last context, or the batch that a plain one is collecting. */
    @Nullable
    Object jdbcstat$context();

    void jdbcstat$context(@Nullable Object value);

    /** The execution whose results the application may still ask for. */
    @Nullable
    Object jdbcstat$pending();

    void jdbcstat$pending(@Nullable Object value);

    /** The entries in a prepared statement's batch. */
    int jdbcstat$entries();

    void jdbcstat$entries(int value);

    /** 0 unless the application has set one. */
    int jdbcstat$fetchSize();

    void jdbcstat$fetchSize(int value);
}
