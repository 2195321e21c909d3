package io.jdbcstat.bench.forked;

import io.jdbcstat.fixture.AgentBean;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** Sums over the table of this JVM's agent. */
record Totals(int rows, long calls, long dropped) {
    static Totals read() {
        AgentBean bean = AgentBean.await();
        TabularData statements = (TabularData) bean.get("Statements");
        long calls = 0;
        for (Object row : statements.values()) {
            calls += ((Number) ((CompositeData) row).get("calls")).longValue();
        }
        Number dropped = (Number) ((CompositeData) bean.get("Info")).get("dropped");
        return new Totals(statements.size(), calls, dropped.longValue());
    }
}
