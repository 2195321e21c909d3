package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Estimate;
import io.jdbcstat.bench.report.Readings;
import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import io.jdbcstat.load.MadeUpMonth;
import io.jdbcstat.testbed.Programs;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a month of history takes on disk, and how soon its periods open. */
final class HistoryExperiment {
    private static final int MINUTES_OF_A_DAY = 1440;

    private record Opening(String name, List<String> arguments) {}

    private HistoryExperiment() {}

    static void run(Lab lab, Report report) throws Exception {
        Path folder = Files.createTempDirectory(Lab.FOLDER, "history");
        Path snapshot = Lab.FOLDER.resolve("history-snapshot.json");
        try {
            fill(lab, report, folder, snapshot);
            open(lab, report, folder.toString(), snapshot.toString());
        } finally {
            for (Path file : files(folder)) {
                Files.delete(file);
            }
            Files.delete(folder);
        }
    }

    private static void fill(Lab lab, Report report, Path folder, Path snapshot)
            throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path")
                + File.pathSeparator
                + Project.root().resolve("agent/target/classes");
        Jvm writer = lab.start(
                List.of("-cp", classPath),
                MadeUpMonth.class,
                folder,
                snapshot,
                Math.min(MINUTES_OF_A_DAY, lab.form.scale(MINUTES_OF_A_DAY)));
        double cpuMs = Long.parseLong(writer.answer()) / 1e6;
        writer.awaitSuccess();
        report.text("A made-up month of " + MadeUpMonth.STATEMENTS + " statements and " + MadeUpMonth.ENDPOINTS
                + " endpoints, all busy in every minute. Storing a minute took " + Estimate.number(cpuMs, 0)
                + " ms of CPU, its share of the sums included.");
        long bytes =
                files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
        report.atMost("A month on disk, MB", Estimate.exactly(bytes / 1e6), 300);
    }

    private static void open(Lab lab, Report report, String folder, String snapshot)
            throws IOException, InterruptedException {
        Instant last = MadeUpMonth.LAST_DAY;
        Opening plain = new Opening("One snapshot", List.of(snapshot));
        Opening hour =
                period("An hour, from 22:23", folder, last.plus(Duration.ofMinutes(22 * 60 + 23)), Duration.ofHours(1));
        Opening day = period("A day", folder, last.minus(Duration.ofMinutes(37)), Duration.ofDays(1));
        Opening month = new Opening("The month", List.of(folder));
        List<Opening> all = List.of(plain, hour, day, month);
        Map<Opening, List<Double>> millis = lab.inRounds(all, 4, 1, opening -> {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx512m",
                    "-jar",
                    Project.agentJar().toString(),
                    "dump"));
            command.addAll(opening.arguments);
            long start = System.nanoTime();
            Programs.run(Lab.FOLDER, command);
            return (System.nanoTime() - start) / 1e6;
        });
        Function<Opening, Estimate> time = opening ->
                Readings.of(Objects.requireNonNull(millis.get(opening))).estimate();

        Table table = report.table("`dump`, in a heap of 512 MB", "Milliseconds");
        all.forEach(opening -> table.row(opening.name, time.apply(opening).show(0)));
        report.atMost("An hour, over one snapshot", time.apply(hour).over(time.apply(plain)), 1.5);
        report.atMost("The month, over one snapshot", time.apply(month).over(time.apply(plain)), 10);
    }

    private static Opening period(String name, String folder, Instant from, Duration length) {
        return new Opening(
                name,
                List.of(
                        folder,
                        "--from",
                        from.toString(),
                        "--to",
                        from.plus(length).toString()));
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
