package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Interval;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.bench.report.Verdict;

/** A table of figures against their upper limits. */
final class Targets {
    private final Report report;
    private final Table table;

    Targets(Report report, String heading, String text) {
        this.report = report;
        report.section(heading, text);
        table = report.table("Figure", "Measured", "At most", "Verdict");
    }

    void atMost(String figure, Readings measured, double limit) {
        add(figure, measured.interval(), limit, Verdict.atMost(measured.interval(), limit));
    }

    void add(String figure, Interval measured, double limit, Verdict verdict) {
        table.row(figure, measured.show(2), Interval.number(limit, 2), report.judge(verdict));
    }
}
