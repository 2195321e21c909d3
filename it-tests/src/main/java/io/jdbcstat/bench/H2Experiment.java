package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.forked.Wrapper;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A database inside the JVM, where a query is so short that any watcher shows. */
final class H2Experiment {
    private static final String URL = "jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1";
    private static final int ACCOUNTS = 10_000;

    private final Lab lab;
    private final Mode mode;
    private final List<Contender> all = new ArrayList<>();
    private final List<Jvm> jvms = new ArrayList<>();

    private H2Experiment(Lab lab, Mode mode) {
        this.lab = lab;
        this.mode = mode;
    }

    static void run(Lab lab) throws Exception {
        Throughputs throughputs = new Throughputs(lab.report, 0.97, "`auto` keeps");
        for (Mode mode : lab.form == Form.FULL ? List.of(Mode.values()) : List.of(Mode.PREPARED)) {
            new H2Experiment(lab, mode).compare(throughputs);
        }
        lab.report.text("Druid's filter needs Druid's pool, whose own cost is the row before it.");
    }

    private void compare(Throughputs throughputs) throws Exception {
        enter(Throughputs.NO_AGENT, Lab.NO_AGENT, Wrapper.NONE);
        enter(Throughputs.TWIN, Lab.NO_AGENT, Wrapper.NONE);
        Jvm auto = enter("jdbcstat, auto", Lab.agent("sample_rate=auto"), Wrapper.NONE);
        // Forgets the statements that made the tables.
        auto.ask("reset");
        enter("jdbcstat, 1", Lab.agent("sample_rate=1"), Wrapper.NONE);
        enter("OpenTelemetry agent, metrics only", Lab.openTelemetry(), Wrapper.NONE);
        for (Wrapper wrapper : Wrapper.values()) {
            if (wrapper != Wrapper.NONE) {
                enter(wrapper.label(), Lab.NO_AGENT, wrapper);
            }
        }
        lab.form.repeat(mode == Mode.PREPARED ? 16 : 8, Contender.interleaved(all));
        throughputs.add(mode.label() + ", 1 client", all, all.subList(2, 3));
        double counted = Figure.COUNTED.in(auto.ask("totals"));
        lab.report.text("In " + mode.label() + " mode, `auto` counted " + Interval.number(counted, 4)
                + " of what was executed (target: within 2%): "
                + lab.report.judge(Verdict.of(Math.abs(counted - 1) <= 0.02)) + ".");
        jvms.forEach(Jvm::stop);
    }

    private Jvm enter(String name, List<String> flags, Wrapper wrapper) throws IOException {
        Jvm jvm = lab.loadJvm(flags);
        jvms.add(jvm);
        jvm.ask("create", URL, ACCOUNTS);
        jvm.open(wrapper, URL, new Workload(Script.SELECT_ONLY, mode, 1, ACCOUNTS));
        // In parts, since the end of a slice and a cooled statement are paths that the JIT must have seen.
        for (int part = 0; part < 3; part++) {
            jvm.closedLoop(1, 0, lab.form.scale(500));
        }
        // A statement cools between its slices, and takes the lead-in to turn hot again.
        all.add(new Contender(name, () -> jvm.closedLoop(1, lab.form.scale(170), lab.form.scale(80))));
        return jvm;
    }
}
