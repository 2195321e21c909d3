package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writers with and without a reader that dumps the table every second. At rate 1, where a full queue drops. */
final class ReaderExperiment {
    private record Shape(int clients, int statements) {}

    private static final List<Shape> SHAPES =
            List.of(new Shape(1, 1), new Shape(100, 1), new Shape(1, 1000), new Shape(97, 1000));
    private static final String SETTINGS = "sample_rate=1,max=10000";

    private ReaderExperiment() {}

    static void run(Lab lab) throws Exception {
        String url = Lab.url(lab.postgres(250), Mode.SIMPLE);
        Jvm agent = lab.loadJvm(Lab.agent(SETTINGS));
        // A dump's code is compiled only after many rows.
        fill(lab, agent, url, 1000);
        for (int i = 0; i < lab.form.scale(25); i++) {
            agent.withReader(1, 0, 1);
        }
        compareWriters(lab, agent, url);
        compareDumps(lab, agent, url);
    }

    private static void compareWriters(Lab lab, Jvm agent, String url) throws Exception {
        Throughputs throughputs = new Throughputs(lab.report, 0.99, "beside a reader, the writers keep");
        lab.report.section("The reader", "One `dumpJson()` over JMX, in the writers' JVM. Target: nothing is dropped.");
        Table table = lab.report.table("Load", "Rows", "Dump, ms", "Counted / executed", "Dropped", "Verdict");
        int lead = lab.form.scale(30);
        int slice = lab.form.scale(200);
        // Whole seconds, so that the dumps have their true share of the time.
        int seconds = lab.form == Form.SMOKE ? slice : 1000 * lab.form.scale(1);
        for (Shape shape : SHAPES) {
            fill(lab, agent, url, shape.statements);
            agent.withReader(shape.clients, lead, slice);
            Contender reader = new Contender("jdbcstat, reader", () -> agent.withReader(shape.clients, lead, seconds));
            List<Contender> all = List.of(
                    new Contender("no reader", () -> agent.closedLoop(shape.clients, lead, slice)),
                    new Contender("no reader, again", () -> agent.closedLoop(shape.clients, lead, slice)),
                    reader);
            lab.form.repeat(7, Contender.interleaved(all));
            String load = Throughputs.clients(shape.clients) + " on "
                    + (shape.statements == 1 ? "1 statement" : shape.statements + " statements");
            throughputs.add(load, all, List.of(reader));
            addDump(lab, table, load, agent, reader);
        }
    }

    private static void compareDumps(Lab lab, Jvm agent, String url) throws Exception {
        lab.report.section(
                "A dump's time for each row",
                "With one client running. Target: at 5,000 rows at most 1.5 times that at 500, and nothing dropped.");
        Table table = lab.report.table("Load", "Rows", "Dump, ms", "Counted / executed", "Dropped", "Verdict");
        List<Jvm> jvms = List.of(lab.loadJvm(Lab.agent(SETTINGS)), agent);
        List<Integer> sizes = List.of(500, 5000);
        List<Contender> dumps = new ArrayList<>();
        for (int i = 0; i < sizes.size(); i++) {
            Jvm jvm = jvms.get(i);
            fill(lab, jvm, url, sizes.get(i));
            for (int rows = 0; rows < lab.form.scale(25_000); rows += sizes.get(i)) {
                jvm.withReader(1, 0, 1);
            }
            dumps.add(new Contender(sizes.get(i) + " statements", () -> jvm.withReader(1, 20, lab.form.scale(300))));
        }
        lab.form.repeat(4, Contender.interleaved(dumps));
        List<Readings> perRow = new ArrayList<>();
        for (int i = 0; i < sizes.size(); i++) {
            double rows = addDump(lab, table, dumps.get(i).name, jvms.get(i), dumps.get(i));
            perRow.add(dumps.get(i).of(Figure.DUMP_MILLIS).times(1 / rows));
        }
        Interval growth = perRow.get(1).over(perRow.get(0)).interval();
        lab.report.text("For each row, the larger table takes " + growth.show(2) + " times as long: "
                + lab.report.judge(Verdict.atMost(growth, 1.5)) + ".");
    }

    private static void fill(Lab lab, Jvm agent, String url, int statements) throws IOException {
        agent.open(url, new Workload(Script.SELECT_ONLY, Mode.SIMPLE, statements, Lab.ACCOUNTS));
        agent.ask("reset");
        do {
            agent.closedLoop(2, 0, lab.form.scale(statements == 1 ? 300 : 1000));
        } while (Figure.TRANSACTIONS.in(agent.ask("totals")) < 2 * statements);
    }

    /** Returns the number of rows. */
    private static double addDump(Lab lab, Table table, String load, Jvm agent, Contender reader) throws IOException {
        Map<Figure, Double> totals = agent.ask("totals");
        table.row(
                load,
                Interval.number(Figure.ROWS.in(totals), 0),
                reader.of(Figure.DUMP_MILLIS).interval().show(1),
                Interval.number(Figure.COUNTED.in(totals), 4),
                Interval.number(Figure.DROPPED.in(totals), 0),
                lab.report.judge(Verdict.of(Figure.DROPPED.in(totals) == 0 && Figure.COUNTED.in(totals) == 1)));
        return Figure.ROWS.in(totals);
    }
}
