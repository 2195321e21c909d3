package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.findings.LoopDetector;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.findings.Wait;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.TestCode;
import io.jdbcstat.stats.Figure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events of one request, or of one thread outside any. It finds their loops, and adds them to an endpoint. */
abstract class Timeline implements Consumer<Loop> {
    final Tables tables;
    final Findings findings;
    final LoopDetector loops;

    /** When its last parcel was read. */
    long readAt;

    @SuppressWarnings("this-escape") // the detector only keeps it
    Timeline(Tables tables, Findings findings, boolean isRequest) {
        this.tables = tables;
        this.findings = findings;
        this.loops = new LoopDetector(isRequest, this);
    }

    /** Its name so far; null outside a request. */
    abstract @Nullable Endpoint endpoint();

    /** The events that follow are this parcel's. */
    abstract void opened(Parcel parcel);

    /** Whether it is a test's set-up or tear-down, which raises no finding. */
    boolean isFixture() {
        return false;
    }

    abstract void add(Figure figure, double amount);

    abstract void executed(Sample sample, StatementRow row);

    /** {@code scale}: how many executions these results stand for. */
    abstract void fetched(StatementHandle handle, StatementRow row, double scale, long rows, long nanos);

    /** A second connection was borrowed from a pool while the first was held. */
    void borrowedAgain(Wait wait) {}

    /** Tells a draft of the findings about the loops that it has not reported yet. */
    abstract void reportOpenLoops(Findings draft);

    final void forgetRowless(Context placeholder) {
        loops.forgetIf(statement -> tables.statements.get(statement.key) == null, placeholder);
    }

    final @Nullable String endpointName() {
        Endpoint endpoint = endpoint();
        return endpoint == null ? null : endpoint.name;
    }

    final void report(Loop loop, Findings to) {
        if (!isFixture() && !isWrittenByTest(loop)) {
            to.loopEnded(loop, new Place(loop.statement(), endpointName(), loop.path()));
        }
    }

    /**
     * A test that fills or empties tables through a library. Selects and updates are not excused so: an ORM sends them
     * for the application's mappings and changes, with no line of the application on the stack.
     */
    private boolean isWrittenByTest(Loop loop) {
        Endpoint endpoint = endpoint();
        return endpoint != null
                && endpoint.isTest
                && loop.statement().kind == StatementKind.WRITE
                && !loop.statement().text.startsWith("update")
                && !loop.path().isEmpty()
                && TestCode.isFrameOf(loop.path().get(0), endpoint.name);
    }
}
