package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds up what whole JVMs did in a period, one JVM at a time. The sum of one JVM is that JVM, with no sources. */
public final class FleetSum {
    private final PeriodSum sum;
    private final MergedSources sources = new MergedSources();

    /** The first JVM, until a second comes. */
    private @Nullable Snapshot only;

    /** As for a {@link PeriodSum}. */
    public FleetSum(Span asked, Duration step, int maxRows) {
        sum = new PeriodSum(asked, step, maxRows);
    }

    /** Adds the result of a {@link PeriodSum}, or throws {@link IncomparableException} and changes nothing. */
    public void add(Snapshot jvm) {
        if (only == null && sum.isEmpty()) {
            only = jvm;
            return;
        }
        if (only != null) {
            IncomparableException.requireSameIds(only.info(), jvm.info());
            addNamed(only);
            only = null;
        }
        addNamed(jvm);
    }

    private void addNamed(Snapshot jvm) {
        sum.add(jvm, jvm.info().jvmName());
        sources.add(jvm);
    }

    /** With a line for each file that was left out. */
    public Snapshot result(List<String> unreadable) {
        Snapshot all = only != null ? only : sum.result(sources.result());
        Coverage coverage = Objects.requireNonNull(all.coverage());
        return all.withCoverage(new Coverage(coverage.asked(), true, coverage.kept(), coverage.marks(), unreadable));
    }
}
