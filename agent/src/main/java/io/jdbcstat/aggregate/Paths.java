package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.PathPool;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.StackBudget;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.StatementStats;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns stacks into paths, and knows how their call sites are chosen. Any thread may ask for that. */
final class Paths {
    final Frames frames;
    private final PathPool pool;
    private final StackBudget budget;
    private final Status status;

    /** Learnt from all rows, by the last snapshot. */
    private Set<String> plumbingOfAll = Set.of();

    /** That and what was learnt since, for those who do not ask the aggregator. */
    private volatile Set<String> plumbing = Set.of();

    private volatile BorrowSites borrowSites = new BorrowSites(List.of(), List.of());

    Paths(Frames frames, PathPool pool, Channel channel) {
        this.frames = frames;
        this.pool = pool;
        this.budget = channel.stacks();
        this.status = channel.status();
    }

    /** Empty without a stack. */
    List<String> of(@Nullable CallStack stack) {
        return stack == null ? List.of() : pool.intern(stack.path(frames));
    }

    /** Reads a stack that has just arrived. It gives a line to the calls of its context that take none. */
    List<String> learn(Context context, CallStack stack) {
        List<String> path = of(stack);
        budget.noteRead();
        context.path = path;
        return path;
    }

    CallSiteChooser chooser() {
        return new CallSiteChooser(status.policy.settings.skipFrames(), plumbing);
    }

    CallSiteChooser chooserFor(List<StatementStats> allRows) {
        plumbingOfAll = plumbingOf(allRows);
        plumbing = plumbingOfAll;
        return chooser();
    }

    /** A few rows may show new plumbing, but cannot show that a line is none. */
    CallSiteChooser chooserAlsoFor(List<StatementStats> someRows) {
        Set<String> known = new HashSet<>(plumbingOfAll);
        known.addAll(plumbingOf(someRows));
        plumbing = known;
        return chooser();
    }

    private Set<String> plumbingOf(List<StatementStats> rows) {
        return CallSiteChooser.of(rows, status.policy.settings.skipFrames()).plumbing();
    }

    /** Of a connection that is out, from the line that borrowed it; empty if that is unknown. */
    List<String> ofBorrow(Sighting holder) {
        Sighting.Lent loan = holder.loan();
        CallStack stack = loan == null ? null : loan.stack();
        return stack == null ? List.of() : borrowSites.pastOpeners(stack.path(frames), holder.lastUse());
    }

    List<PoolStats> pastOpeners(List<StatementStats> rows, List<PoolStats> pools) {
        BorrowSites sites = new BorrowSites(rows, pools);
        borrowSites = sites;
        return pools.stream().map(sites::pastOpeners).toList();
    }
}
