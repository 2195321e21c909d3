package io.jdbcstat.record.probe;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Tally;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.statement.BoundTypes;
import org.jspecify.annotations.Nullable;

/** One execute call, and then the results that the application reads. One thread at a time uses it. */
final class Execution extends Call {
    final ThreadState thread;
    final ConnectionState connection;
    final Context context;

    /** One of the {@link Sampler}'s modes, and the bits of its event's header so far. */
    byte mode;

    long header;
    long startNanos;

    /** The driver's statement, or its stand-in. */
    @Nullable
    StatementFields statement;

    /** Null for an ordinary one. While the call runs, its CPU time is that at the start. */
    @Nullable
    Detail detail;

    /** One over the chance of the stack that it was granted; 0 if it gets none. */
    int stackWeight;

    /** Where further rows go: the parcel that ends with its event and had this size then, or else a tally. */
    @Nullable
    Parcel parcel;

    int parcelSize;

    @Nullable
    Tally tally;

    /** Its event is one of kind {@link Event#FETCH}, which also takes time. */
    boolean fetchEvent;

    /** Its results count. */
    boolean recorded;

    /** The application has had the current result. */
    boolean resultTaken;

    /** So that an override which calls its super method counts once. */
    boolean insideNext;

    /** How many fetches the timing of this one stands for, up to its fetch size; 0 if it is not timed. */
    byte fetchWeight;

    /** The rows after which {@code next} may have to go to the server, and so is always timed. */
    long fetchSize = Long.MAX_VALUE;

    long rowsRead;

    Execution(Frame frame, Context context) {
        super(frame);
        this.thread = frame.thread;
        this.connection = frame.connection;
        this.context = context;
    }

    Frame frame() {
        return (Frame) frame;
    }

    boolean isTimed() {
        return mode != Sampler.SKIPS;
    }

    /** For one that gets a stack, while no clock of ours runs. The text is null for a prepared statement. */
    void learnTypes(Object driversStatement, @Nullable String sql) {
        detail().types = BoundTypes.of(driversStatement, sql, connection.database().dialect);
    }

    Detail detail() {
        Detail known = detail;
        if (known == null) {
            known = new Detail(context);
            detail = known;
        }
        return known;
    }
}
