package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.load.TaskJvm;
import io.jdbcstat.load.TaskJvm.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What following a request costs each task of a thread pool. Every round starts new JVMs. */
final class TaskExperiment {
    private static final Setup AGENT = Setup.jdbcstat("jdbcstat", "entry_points=" + TaskJvm.ENTRY_POINT);

    private final Map<Setup, List<Map<Part, double[]>>> rounds;

    private TaskExperiment(Map<Setup, List<Map<Part, double[]>>> rounds) {
        this.rounds = rounds;
    }

    static void run(Lab lab, Report report) throws IOException, InterruptedException {
        new TaskExperiment(lab.inRounds(List.of(Setup.NO_AGENT, AGENT), 3, 1, setup -> measure(lab, setup)))
                .tell(report);
    }

    private static Map<Part, double[]> measure(Lab lab, Setup setup) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(Fleet.FLAGS);
        flags.addAll(setup.flags());
        Jvm jvm = lab.start(flags, TaskJvm.class, Math.min(2000, lab.form.scale(2000)));
        Map<Part, double[]> readings = new EnumMap<>(Part.class);
        for (Part part : Part.values()) {
            readings.put(
                    part,
                    Stream.of(jvm.answer().split(" ", -1))
                            .mapToDouble(Double::parseDouble)
                            .toArray());
        }
        jvm.awaitSuccess();
        return readings;
    }

    private void tell(Report report) {
        Estimate clock = readings(Setup.NO_AGENT, Part.CLOCK).estimate();
        report.text("Nanoseconds of CPU added to submitting and running an empty task, which takes "
                + readings(Setup.NO_AGENT, Part.OUTSIDE).estimate().show(0) + " ns alone. **C** is " + clock.show(0)
                + " ns.");
        report.table("Inside a request", "Outside one", "Outside one, where requests hand over the same class")
                .row(
                        added(Part.INSIDE).show(0),
                        added(Part.OUTSIDE).show(0),
                        added(Part.OUTSIDE_AMONG_REQUESTS).show(0));
        report.atMost("A task inside a request: over C", added(Part.INSIDE).over(clock), 2);
        report.atMost("A task outside one: over C", added(Part.OUTSIDE).over(clock), 0.5);
        report.atMost(
                "The same, among requests' tasks: over C",
                added(Part.OUTSIDE_AMONG_REQUESTS).over(clock),
                0.5);
    }

    private Estimate added(Part part) {
        return readings(AGENT, part).minus(readings(Setup.NO_AGENT, part)).estimate();
    }

    private Readings readings(Setup setup, Part part) {
        return new Readings(Objects.requireNonNull(rounds.get(setup)).stream()
                .map(jvm -> jvm.get(part))
                .toList());
    }
}
