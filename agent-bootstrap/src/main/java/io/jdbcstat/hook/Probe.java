package io.jdbcstat.hook;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What the advice reports, on the application's threads. A {@code before} method returns null for a call that needs no
 * {@code after}. Fields are null for an object that the probe has never met and that could not be given any.
 */
public interface Probe {
    @Nullable
    Call beforeExecute(Object statement, @Nullable StatementFields fields, @Nullable String sql);

    void afterQuery(Call call, @Nullable ResultFields result, @Nullable Throwable failure);

    void afterUpdate(Call call, long count, @Nullable Throwable failure);

    void afterExecute(Call call, @Nullable StatementFields fields, @Nullable Throwable failure);

    @Nullable
    Call beforeBatch(Object statement, @Nullable StatementFields fields);

    void afterBatch(Call call, @Nullable Object counts, @Nullable Throwable failure);

    /** Around {@code addBatch} and {@code clearBatch}. */
    @Nullable
    Call beforeSetUp(@Nullable StatementFields fields);

    void afterSetUp(StatementFields fields, String method, @Nullable Object argument);

    void afterGetResultSet(StatementFields fields, ResultFields result);

    void afterGetCursor(StatementFields fields, ResultFields result);

    void afterGetUpdateCount(StatementFields fields, long count);

    @Nullable
    Call beforeGetMoreResults(StatementFields fields);

    /** Also called with a null {@code call}. */
    void afterGetMoreResults(@Nullable Call call, StatementFields fields, @Nullable Throwable failure);

    /** Returns 0 for a call that needs no {@link #afterNext}, else the value to pass to it. */
    long beforeNext(ResultFields result);

    void afterNext(ResultFields result, long entry, boolean hasRow, @Nullable Throwable failure);

    /** A result set is closed, or a statement whose class has no fields. */
    void afterClose(Object closed, @Nullable ResultFields result);

    @Nullable
    Call beforeConnect();

    void afterConnect(Call call, @Nullable String url, @Nullable Properties info, @Nullable Object connection);

    @Nullable
    Call beforePrepare(Object connection, @Nullable ConnectionFields fields);

    /** Also called with a null {@code call}. {@code sql} is null for a plain statement. */
    void afterPrepare(
            @Nullable Call call,
            Object connection,
            @Nullable ConnectionFields fields,
            @Nullable String sql,
            StatementFields statement);

    @Nullable
    Call beforeConnectionCall(Object connection, @Nullable ConnectionFields fields, int method);

    /** {@code method}: one of the constants of {@link ConnectionMethods}. */
    void afterConnectionCall(
            Call call, Object connection, int method, @Nullable Object argument, @Nullable Throwable failure);

    /** Around an {@code XAResource}'s start, end, prepare, commit and rollback. */
    @Nullable
    Call beforeXa(Object resource, String method);

    /** {@code detail} is the second argument, or else the vote that {@code prepare} returned. */
    void afterXa(Call call, Object resource, String method, @Nullable Object detail, @Nullable Throwable failure);

    /** Around the start of a {@code COPY} through pgjdbc's own interface. */
    @Nullable
    Call beforeCopy(Object manager, @Nullable String sql);

    void afterCopyStart(Call call, @Nullable Object operation, @Nullable Throwable failure);

    /** A {@code COPY} has the server's answer, has failed, or with neither was cancelled. */
    void afterCopyEnd(Object operation, @Nullable String answer, @Nullable Throwable failure);

    /** Any other call in which a driver may run SQL of its own. */
    @Nullable
    Call beforeDriverCall();

    @Nullable
    Call beforeBorrow(Object dataSource);

    void afterBorrow(Call call, Object dataSource, @Nullable Object connection, @Nullable Throwable failure);

    /** A pool's wrapper around a connection is about to go back. */
    void beforeRelease(Object wrapper, @Nullable ConnectionFields fields);

    /** Stands in for the fields of an object whose class has none. */
    @Nullable
    StandIn standIn(@Nullable Object jdbcObject, boolean create);
}
