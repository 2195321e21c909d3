package io.jdbcstat.bench;

import io.jdbcstat.load.Wrapper;
import io.jdbcstat.testbed.MavenArtifacts;
import java.util.List;

/** What watches the SQL in a JVM: an agent in its flags, a wrapper, or nothing. */
record Setup(String name, List<String> flags, Wrapper wrapper) {
    static final Setup NO_AGENT = new Setup("No agent", List.of(), Wrapper.NONE);

    /** Differs from the first by noise alone, and so shows the resolution. */
    static final Setup NO_AGENT_AGAIN = new Setup("No agent, again", List.of(), Wrapper.NONE);

    static final Setup AUTO = jdbcstat("`auto`", "sample_rate=auto");
    static final Setup RATE_1 = jdbcstat("Rate 1", "sample_rate=1");
    static final Setup DATASOURCE_PROXY = new Setup("datasource-proxy", List.of(), Wrapper.DATASOURCE_PROXY);

    /** The baseline of {@link #DRUID}, which works only with its own pool. */
    static final Setup DRUID_POOL = new Setup("Druid's pool alone", List.of(), Wrapper.DRUID_POOL);

    static final Setup DRUID = new Setup("Druid", List.of(), Wrapper.DRUID);

    static Setup jdbcstat(String name, String settings) {
        return new Setup(name, List.of("-javaagent:" + MeasuredJava.agentJar() + "=" + settings), Wrapper.NONE);
    }

    static List<Setup> peers() {
        return List.of(
                DATASOURCE_PROXY, new Setup("JavaMelody", List.of(), Wrapper.JAVAMELODY), DRUID, openTelemetry());
    }

    /** With metrics on, since they are its statistics, but none due while it runs; and no traces. */
    static Setup openTelemetry() {
        return new Setup(
                "OpenTelemetry agent",
                List.of(
                        "-javaagent:" + MavenArtifacts.jar("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0"),
                        "-Dotel.semconv-stability.opt-in=database",
                        "-Dotel.metrics.exporter=console",
                        "-Dotel.metric.export.interval=1d",
                        "-Dotel.traces.sampler=always_off",
                        "-Dotel.traces.exporter=none",
                        "-Dotel.logs.exporter=none"),
                Wrapper.NONE);
    }

    Setup baseline() {
        return equals(DRUID) ? DRUID_POOL : NO_AGENT;
    }
}
