package io.jdbcstat.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;

/** C, the unit of the speed targets: the least that timing an execution can cost. */
public class Clock {
    @Benchmark
    public long twoReads() {
        long start = System.nanoTime();
        return System.nanoTime() - start;
    }
}
