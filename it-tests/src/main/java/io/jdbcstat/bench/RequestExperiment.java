package io.jdbcstat.bench;

import io.jdbcstat.bench.Comparison.Cost;
import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.load.Load;
import io.jdbcstat.load.RequestClient;
import io.jdbcstat.load.Script;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What jdbcstat and its peers add to an ordinary request, where the server and the kernel keep the caches cold. */
final class RequestExperiment {
    private static final Load LOAD = new Load(Script.REQUEST, 200);
    private static final String ENTRY_POINT = "entry_points=" + RequestClient.ENTRY_POINT;
    private static final Setup AUTO =
            Setup.jdbcstat("`auto`", ENTRY_POINT + ",history=request-history,history_keep=1h");
    private static final Setup TENTH = Setup.jdbcstat("Rate 0.1", ENTRY_POINT + ",sample_rate=0.1");
    private static final Setup RATE_0 = Setup.jdbcstat("Rate 0", "sample_rate=0");

    /** A statement's first 384 executions take 64 stacks, once in the life of a JVM. */
    private static final int EXECUTIONS_TO_LEARN_CALLERS = 400;

    private RequestExperiment() {}

    static void run(Lab lab, Report report) throws Exception {
        report.text(
                "A request borrows from a pool, runs five of 200 statements in a transaction on PostgreSQL, and"
                        + " commits. Each statement bears a fifth of the borrow and the commit. `auto` also has `history` set.");
        Fleet fleet = new Fleet(lab, lab.postgres())
                .with(1, Setup.peers())
                .with(1, List.of(Setup.DRUID_POOL))
                .with(2, List.of(Setup.NO_AGENT, Setup.NO_AGENT_AGAIN, AUTO, TENTH, RATE_0))
                .warmUp(report, List.of(LOAD), 15_000, 0.6)
                .runOn(List.of(AUTO, TENTH), LOAD, EXECUTIONS_TO_LEARN_CALLERS * LOAD.statements());
        Comparison comparison = new Comparison(lab, report, fleet.contenders(LOAD));
        Contender again = fleet.contender(Setup.NO_AGENT_AGAIN, LOAD);
        Cost noise = comparison.addRow(again.name(), again, fleet.contender(Setup.NO_AGENT, LOAD), Cost.NOTHING);
        Function<Setup, Cost> addRow = setup -> comparison.addRow(
                setup.name(), fleet.contender(setup, LOAD), fleet.contender(setup.baseline(), LOAD), noise);
        Map<Setup, Cost> costs = Stream.concat(Stream.of(RATE_0, AUTO, TENTH), Setup.peers().stream())
                .collect(Collectors.toMap(setup -> setup, addRow));
        Cost auto = Objects.requireNonNull(costs.get(AUTO));
        Cost tenth = Objects.requireNonNull(costs.get(TENTH));
        Estimate proxy =
                Objects.requireNonNull(costs.get(Setup.DATASOURCE_PROXY)).client();

        report.atMost(
                "`auto`: on all threads, over datasource-proxy",
                auto.inAll().over(proxy),
                MeasuredJava.IS_11 ? 0.5 : 0.125);
        report.atLeast("`auto`: throughput kept, %", auto.percentKept(), 99);
        report.atMost("Rate 0.1: on all threads, over `auto`", tenth.inAll().over(auto.inAll()), 1);
        report.atMost(
                "Rate 0.1: on jdbcstat's threads, over `auto`", tenth.agent().over(auto.agent()), 0.6);
        report.none("`auto`: calls miscounted", Counts.miscountedCalls(fleet.jvms(AUTO)));
        report.none("`auto`: requests miscounted", Counts.miscountedRequests(fleet.jvms(AUTO)));
        report.none("Rate 0.1: requests miscounted", Counts.miscountedRequests(fleet.jvms(TENTH)));
    }
}
