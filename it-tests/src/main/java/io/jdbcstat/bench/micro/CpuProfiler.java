package io.jdbcstat.bench.micro;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** CPU time for each operation: of the whole process, and of the aggregator's thread alone. */
public final class CpuProfiler implements InternalProfiler {
    public static final String PROCESS = "cpu.process";
    public static final String AGGREGATOR = "cpu.aggregator";

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private long processBefore;
    private long aggregatorBefore;

    @Override
    public String getDescription() {
        return "CPU time for each operation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        aggregatorBefore = aggregatorNanos();
        processBefore = system.getProcessCpuTime();
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double operations = (double) result.getMetadata().getAllOps();
        double process = (system.getProcessCpuTime() - processBefore) / operations;
        double aggregator = (aggregatorNanos() - aggregatorBefore) / operations;
        return List.of(
                new ScalarResult(PROCESS, process, "ns/op", AggregationPolicy.AVG),
                new ScalarResult(AGGREGATOR, aggregator, "ns/op", AggregationPolicy.AVG));
    }

    private long aggregatorNanos() {
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
            if (thread != null && thread.getThreadName().equals("jdbcstat-aggregator")) {
                return threads.getThreadCpuTime(thread.getThreadId());
            }
        }
        return 0;
    }
}
