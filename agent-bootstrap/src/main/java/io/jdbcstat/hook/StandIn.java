package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** The fields of a JDBC object whose class could not be given any. */
public final class StandIn implements ConnectionFields, StatementFields, ResultFields {
    private @Nullable Object state;
    private @Nullable Object owner;
    private @Nullable String sql;
    private @Nullable Object context;
    private @Nullable Object pending;
    private int entries;
    private int fetchSize;
    private @Nullable Object execution;

    @Override
    public @Nullable Object jdbcstat$state() {
        return state;
    }

    @Override
    public void jdbcstat$state(@Nullable Object value) {
        state = value;
    }

    @Override
    public @Nullable Object jdbcstat$delegate() {
        return null;
    }

    @Override
    public @Nullable Object jdbcstat$owner() {
        return owner;
    }

    @Override
    public void jdbcstat$owner(@Nullable Object value) {
        owner = value;
    }

    @Override
    public @Nullable String jdbcstat$sql() {
        return sql;
    }

    @Override
    public void jdbcstat$sql(@Nullable String value) {
        sql = value;
    }

    @Override
    public @Nullable Object jdbcstat$context() {
        return context;
    }

    @Override
    public void jdbcstat$context(@Nullable Object value) {
        context = value;
    }

    @Override
    public @Nullable Object jdbcstat$pending() {
        return pending;
    }

    @Override
    public void jdbcstat$pending(@Nullable Object value) {
        pending = value;
    }

    @Override
    public int jdbcstat$entries() {
        return entries;
    }

    @Override
    public void jdbcstat$entries(int value) {
        entries = value;
    }

    @Override
    public int jdbcstat$fetchSize() {
        return fetchSize;
    }

    @Override
    public void jdbcstat$fetchSize(int value) {
        fetchSize = value;
    }

    @Override
    public @Nullable Object jdbcstat$execution() {
        return execution;
    }

    @Override
    public void jdbcstat$execution(@Nullable Object value) {
        execution = value;
    }
}
