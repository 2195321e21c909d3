package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachOldJava;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.MavenArtifacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TasksIT {
    private static final String PROGRAM = HandsOver.class.getName();

    @ParameterizedTest
    @EnumSource
    void handedOverWorkIsItsRequestsAndNothingElseIs(Start start) {
        check(start, Jdk.current(), fork(Jdk.current()));
    }

    @OnEachOldJava
    void oldJavasAreAlike(Jdk jdk) {
        check(Start.WITH_AGENT, jdk, fork(jdk));
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({"8,THEN_ATTACH", "11,THEN_ATTACH", "21,WITH_AGENT", "21,THEN_ATTACH", "25,WITH_AGENT", "25,THEN_ATTACH"
    })
    void otherJdksAreAlike(int version, Start start) {
        check(start, jdk(version), fork(jdk(version)));
    }

    @Tag("wide")
    @ParameterizedTest(name = "JDK {0}, jdbcstat first: {1}")
    @CsvSource({"17,true", "17,false", "21,true", "21,false", "25,true", "25,false"})
    void openTelemetryChangesNothing(int version, boolean first) {
        String[] flags = {
            "-javaagent:" + MavenArtifacts.jar("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0"),
            // Each request then has a span, for which that agent wraps the tasks.
            "-Dotel.instrumentation.methods.include=" + PROGRAM
                    + "[servePools,serveFutures,serveStream,serveVirtualThreads]",
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none"
        };
        Fork fork = fork(jdk(version));
        fork = first
                ? fork.agent(HandsOver.ENTRY_POINTS).flags(flags)
                : fork.flags(flags).agent(HandsOver.ENTRY_POINTS);
        try (Running running = fork.start()) {
            running.awaitLine("ready");
            check(running, jdk(version));
        }
    }

    static Jdk jdk(int version) {
        return version == 17 ? Jdk.current() : version <= 21 ? Jdk.fromTools(version) : Jdk.atLeast(version);
    }

    private static Fork fork(Jdk jdk) {
        return Fork.of(HandsOver.class).libraries("h2").on(jdk).flags("-XX:TieredStopAtLevel=1");
    }

    private static void check(Start start, Jdk jdk, Fork fork) {
        try (Running running = start.of(fork, HandsOver.ENTRY_POINTS)) {
            check(running, jdk);
        }
    }

    private static void check(Running running, Jdk jdk) {
        Endpoints endpoints = new Endpoints(running.finish().successfully().snapshot());
        List<String> expected = new ArrayList<>(List.of(
                "method #servePools x3 {all=6, due_now=3, execute=3, fork_join=3, own=3, subclass=3, submit=3}",
                "method #serveFutures x1 {first=1, second=1, third=1}",
                "method #serveStream x1 {element=40}",
                "method #serveShared x1 {shared=12}",
                "method #serveSharedAgain x1 {shared=1}",
                "method #serveChain x1 {link=101}",
                "method #serveStarters x1 {}",
                "task $Link#run x199 {link=199}",
                "task $Periodic#run x1 {periodic=1}",
                "task #serveStarters$lambda x1 {later=1}",
                "task $Worker#call x15 {worker=15}",
                "task $Import#run x2 {import=40}",
                "task #referred x2 {referred=2}"));
        if (jdk.version() >= 21) {
            expected.add("method #serveVirtualThreads x1 {executed=1, scoped=1, virtual=50}");
        }
        // How many tasks a parallel stream makes is its own affair.
        expected.add("task #runWithoutRequest {lambda=2, own_element=40}");
        assertThat(endpoints.lines())
                .map(line -> line.replace(PROGRAM, "").replaceFirst("(WithoutRequest) x\\d+", "$1"))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(endpoints.outside()).isEqualTo(Map.of("thread", 1L));
        assertThat(endpoints.named("<none>").list("by_statement"))
                .filteredOn(part -> "plain".equals(part.json().path("thread").asText()))
                .singleElement()
                .matches(part -> part.text("call_site").contains("serveStarters"));
        assertThat(endpoints
                        .named(PROGRAM + "#serveFutures")
                        .list("examples")
                        .get(0)
                        .list("steps"))
                .map(step -> step.count("thread"))
                .startsWith(1L, 2L);
        assertThat(endpoints.all()).allMatch(endpoint -> endpoint.is("exact"));

        Entry afterTheAnswer = endpoints.named(PROGRAM + "#serveShared");
        assertThat(afterTheAnswer.count("max_statements")).isEqualTo(12);
        assertThat(afterTheAnswer.list("examples")).singleElement().matches(one -> one.count("statements") == 12);
        assertThat(endpoints.dump().findings("n_plus_one"))
                .map(finding -> finding.text("endpoint"))
                .contains(PROGRAM + "#serveShared", PROGRAM + "#serveStream")
                .doesNotContain(PROGRAM + "$Worker#call", PROGRAM + "$Import#run");
    }
}
