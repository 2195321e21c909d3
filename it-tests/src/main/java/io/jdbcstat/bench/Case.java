package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Wrapper;
import io.jdbcstat.bench.micro.Execution;
import io.jdbcstat.bench.micro.Rival;
import io.jdbcstat.load.Mode;

/** One JMH fork of {@link Execution}: a load, and who watches it. */
record Case(Load load, Watcher watcher) {
    record Load(Mode mode, int threads, int statements, int rows) {
        static Load of(Mode mode) {
            return new Load(mode, 1, 1, 1);
        }

        static Load prepared(int threads, int statements) {
            return new Load(Mode.PREPARED, threads, statements, 1);
        }

        Case under(Watcher watcher) {
            return new Case(this, watcher);
        }

        String label() {
            return mode.label()
                    + (threads > 1 ? ", " + threads + " threads" : "")
                    + (statements > 1 ? ", " + statements + " statements" : "")
                    + (rows > 1 ? ", " + rows + " rows" : "");
        }
    }

    enum Agent {
        ABSENT,
        AT_START,
        ATTACHED
    }

    /** @param rate the agent's or the rival's */
    record Watcher(String label, Agent agent, String rate, Wrapper wrapper, Rival rival) {
        static final Watcher NOBODY = wrapper(Wrapper.NONE);
        static final Watcher SHARED_LINE =
                new Watcher("control: one shared line", Agent.ABSENT, "1", Wrapper.NONE, Rival.SHARED_LINE);

        static Watcher agent(String rate) {
            return new Watcher("jdbcstat, " + rate, Agent.AT_START, rate, Wrapper.NONE, Rival.NONE);
        }

        static Watcher attached(String rate) {
            return new Watcher("jdbcstat attached, " + rate, Agent.ATTACHED, rate, Wrapper.NONE, Rival.NONE);
        }

        static Watcher wrapper(Wrapper wrapper) {
            return new Watcher(wrapper.label(), Agent.ABSENT, "1", wrapper, Rival.NONE);
        }

        static Watcher spinlock(String rate) {
            return new Watcher("spinlocks, " + rate, Agent.ABSENT, rate, Wrapper.NONE, Rival.SPINLOCK);
        }
    }

    /** The same without the watching; Druid's filter cannot run without its pool. */
    Case baseline() {
        return load.under(watcher.wrapper == Wrapper.DRUID ? Watcher.wrapper(Wrapper.DRUID_POOL) : Watcher.NOBODY);
    }
}
