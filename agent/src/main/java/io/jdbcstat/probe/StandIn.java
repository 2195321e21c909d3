package io.jdbcstat.probe;

import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/** The fields of a JDBC object whose class could not be given any. */
public final class StandIn implements ConnectionFields, StatementFields, ResultFields {
    private @Nullable Object session;
    private @Nullable Object owner;
    private @Nullable Object text;
    private @Nullable Object pending;
    private @Nullable Object source;
    private @Nullable Object execution;
    private int number;

    @Override
    public @Nullable Object jdbcstat$session() {
        return session;
    }

    @Override
    public void jdbcstat$session(@Nullable Object value) {
        session = value;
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
    public @Nullable Object jdbcstat$text() {
        return text;
    }

    @Override
    public void jdbcstat$text(@Nullable Object value) {
        text = value;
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
    public @Nullable Object jdbcstat$source() {
        return source;
    }

    @Override
    public void jdbcstat$source(@Nullable Object value) {
        source = value;
    }

    @Override
    public @Nullable Object jdbcstat$execution() {
        return execution;
    }

    @Override
    public void jdbcstat$execution(@Nullable Object value) {
        execution = value;
    }

    @Override
    public int jdbcstat$number() {
        return number;
    }

    @Override
    public void jdbcstat$number(int value) {
        number = value;
    }
}
