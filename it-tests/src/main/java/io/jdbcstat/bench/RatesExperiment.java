package io.jdbcstat.bench;

import io.jdbcstat.bench.forked.Figure;
import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Each sample rate on one hot prepared statement, beside the server's own pg_stat_statements. */
final class RatesExperiment {
    private static final List<Integer> CLIENTS = List.of(1, 32, 48, 192, 500);
    private static final List<String> RATES = List.of("1", "auto", "0.75", "0.5", "0.25", "0");
    private static final String SERVER_TRACKS = "&options=-c%20compute_query_id=on%20-c%20pg_stat_statements.track=top";

    private RatesExperiment() {}

    static void run(Lab lab) throws Exception {
        Database database = lab.postgres(4 * CLIENTS.get(CLIENTS.size() - 1));
        String url = Lab.url(database, Mode.PREPARED);
        Jvm bare = lab.loadJvm(Lab.NO_AGENT);
        Jvm twin = lab.loadJvm(Lab.NO_AGENT);
        Jvm tracked = lab.loadJvm(Lab.NO_AGENT);
        Jvm agent = lab.loadJvm(Lab.agent("sample_rate=1"));
        List<Jvm> jvms = List.of(bare, twin, tracked, agent);
        for (Jvm jvm : jvms) {
            jvm.open(
                    jvm.equals(tracked) ? url + SERVER_TRACKS : url,
                    new Workload(Script.SELECT_ONLY, Mode.PREPARED, 1, Lab.ACCOUNTS));
            // Every JVM does the same work before it is measured, and the agent's meets every rate.
            for (String rate : RATES) {
                if (jvm.equals(agent)) {
                    agent.ask("rate", rate);
                }
                jvm.closedLoop(2, 0, lab.form.scale(400));
            }
        }
        Throughputs throughputs = new Throughputs(lab.report, 0.995, "rate 1 and `auto` keep");
        int lead = lab.form.scale(70);
        int slice = lab.form.scale(80);
        for (int clients : CLIENTS) {
            for (Jvm jvm : jvms) {
                jvm.closedLoop(clients, lead, slice);
            }
            List<Contender> all = new ArrayList<>();
            all.add(new Contender(Throughputs.NO_AGENT, () -> bare.closedLoop(clients, lead, slice)));
            all.add(new Contender(Throughputs.TWIN, () -> twin.closedLoop(clients, lead, slice)));
            RATES.forEach(
                    rate -> all.add(Throughputs.atRate(agent, rate, () -> agent.closedLoop(clients, lead, slice))));
            all.add(new Contender("pg_stat_statements on", () -> tracked.closedLoop(clients, lead, slice)));
            lab.form.repeat(9, Contender.interleaved(all));
            throughputs.add(Throughputs.clients(clients), all, all.subList(2, 4));
        }
        lab.report.text("The server's pg_stat_statements is off in every other row. Where it was on, it counted "
                + Interval.number(serverCalls(database), 0) + " calls. As published, it kept 48% on 192 cores"
                + " (484,338 of 1,015,425 a second; 909,547 at a rate of 0.75, all at 0.5), and 98.4% on 32 cores.");
        countWaits(lab, agent);
    }

    private static double serverCalls(Database database) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet sum = statement.executeQuery("select sum(calls) from pg_stat_statements")) {
            if (!sum.next() || sum.getDouble(1) == 0) {
                throw new SQLException("the server's pg_stat_statements counted nothing");
            }
            return sum.getDouble(1);
        }
    }

    private static void countWaits(Lab lab, Jvm agent) throws IOException {
        lab.report.section(
                "Waits inside the agent",
                "JFR's monitor, park and sleep events at threshold 0 on the clients' threads, over all the rates."
                        + " Target: 0. The control locks on purpose, and must be seen to wait wherever clients meet.");
        Table table = lab.report.table(
                "Clients", "Executions", "Waits", "Control: executions", "Monitor waits", "Parks", "Verdict");
        for (int clients : CLIENTS) {
            double executions = 0;
            double waits = 0;
            for (String rate : RATES) {
                agent.ask("rate", rate);
                Map<Figure, Double> seen = agent.ask("waits", clients, lab.form.scale(150), false);
                executions += Figure.TRANSACTIONS.in(seen);
                waits += Figure.MONITOR_WAITS.in(seen) + Figure.PARKS.in(seen);
            }
            Map<Figure, Double> control = agent.ask("waits", clients, lab.form.scale(150), true);
            boolean sensitive = clients == 1 || Figure.MONITOR_WAITS.in(control) + Figure.PARKS.in(control) > 0;
            table.row(
                    clients,
                    Interval.number(executions, 0),
                    Interval.number(waits, 0),
                    Interval.number(Figure.TRANSACTIONS.in(control), 0),
                    Interval.number(Figure.MONITOR_WAITS.in(control), 0),
                    Interval.number(Figure.PARKS.in(control), 0),
                    lab.report.judge(waits == 0 && !sensitive ? Verdict.NOT_RESOLVED : Verdict.of(waits == 0)));
        }
    }
}
