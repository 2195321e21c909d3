package io.jdbcstat.bench;

import io.jdbcstat.bench.Turns.Pace;
import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import java.io.IOException;
import java.util.List;

/**
 * Contenders on PostgreSQL, all on one core with the server. Short turns give the cost on the client's thread, since
 * the machine changes little within a round. Long turns give that on the agent's threads, which work in bursts.
 * Collections are too rare for either to resolve.
 */
final class Comparison {
    private static final Pace SHORT = new Pace(3, 20, false, 20);

    /** The lead-in outlasts the aggregator's sleep, so that it is as far behind when a turn starts as when it ends. */
    private static final Pace LONG = new Pace(500, 500, true, 2);

    /** Nanoseconds added to a statement that takes so long alone. */
    record Cost(double alone, Estimate client, Estimate agent) {
        static final Cost NOTHING = new Cost(0, Estimate.exactly(0), Estimate.exactly(0));

        Estimate inAll() {
            return client.plus(agent);
        }

        Estimate percentKept() {
            return inAll().percentKept(alone);
        }
    }

    private final Turns shortTurns;
    private final Turns longTurns;
    private final Table table;

    /** Measures, in all the time that the experiment has left, and starts a table. */
    Comparison(Lab lab, Report report, List<Contender> contenders) throws IOException, InterruptedException {
        Machine.pinChildren();
        longTurns = Turns.take(lab, contenders, LONG, 0.3);
        shortTurns = Turns.take(lab, contenders, SHORT, 1);
        report.text("Nanoseconds of CPU added to a statement, from " + shortTurns.rounds()
                + " rounds of short turns and " + longTurns.rounds() + " of long ones.");
        table = report.table("Contender", "Unwatched, ns", "On its thread", "jdbcstat's threads", "Throughput kept, %");
    }

    /** @param noise what a second baseline seemed to add; so few JVMs may agree by chance, so no margin is less */
    Cost addRow(String name, Contender contender, Contender baseline, Cost noise) {
        Cost cost = new Cost(
                shortTurns.of(baseline, Turn::wall).value(),
                shortTurns.added(contender, baseline, Turn::client).noSurerThan(noise.client.value()),
                longTurns.added(contender, baseline, Turn::agent));
        table.row(
                name,
                Estimate.number(cost.alone, 0),
                cost.client.show(0),
                cost.agent.show(0),
                cost.percentKept().show(1));
        return cost;
    }
}
