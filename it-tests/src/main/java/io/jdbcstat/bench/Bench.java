package io.jdbcstat.bench;

import io.jdbcstat.bench.report.Report;
import io.jdbcstat.bench.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;

/** Runs the experiments that are named, or all. The exit status is 1 if one failed to run, whatever the verdicts. */
public final class Bench {
    private interface Body {
        void run(Lab lab, Report report) throws Exception;
    }

    /** The first name is that of its files. */
    private record Experiment(List<String> names, String title, int plainSeconds, Body body) {}

    private static final List<Experiment> EXPERIMENTS = List.of(
            new Experiment(List.of("request"), "An ordinary request", 165, RequestExperiment::run),
            new Experiment(List.of("rates", "modes"), "Sample rates and protocol modes", 60, SelectExperiment::run),
            new Experiment(List.of("reader"), "Writers beside a reader", 20, ReaderExperiment::run),
            new Experiment(List.of("cost"), "One execution in a warm loop", 70, CostExperiment::run),
            new Experiment(List.of("queues"), "Agrona's ring or JCTools' queue", 60, QueueExperiment::run),
            new Experiment(List.of("tasks"), "A task that is handed over", 40, TaskExperiment::run),
            new Experiment(List.of("history"), "A month of history", 100, HistoryExperiment::run),
            new Experiment(List.of("footprint"), "Footprint", 40, FootprintExperiment::run));

    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        Form form = words.contains("--smoke") ? Form.SMOKE : words.contains("--full") ? Form.FULL : Form.PLAIN;
        List<Experiment> named = EXPERIMENTS.stream()
                .filter(each -> !Collections.disjoint(words, each.names))
                .toList();
        Files.createDirectories(Lab.FOLDER);
        String conditions = Machine.describe() + "; " + form.label + ". ± is at least two standard errors.";
        System.out.println(conditions + "\n");
        Report summary = new Report("Summary");
        summary.text(conditions);
        Table table = summary.table("Experiment", "Targets", "Seconds");
        boolean allRan = true;
        for (Experiment experiment : named.isEmpty() ? EXPERIMENTS : named) {
            allRan &= run(experiment, form, table);
        }
        publish("summary", summary);
        System.exit(allRan ? 0 : 1);
    }

    private static boolean run(Experiment experiment, Form form, Table summary) throws IOException {
        long start = System.nanoTime();
        Report report = new Report(experiment.title);
        boolean ran = true;
        try (Lab lab = new Lab(experiment.names.get(0), form, experiment.plainSeconds)) {
            experiment.body.run(lab, report);
        } catch (Exception failure) {
            ran = false;
            report.text("**Failed:**\n\n```text\n" + failure + "\n```");
        }
        publish(experiment.names.get(0), report);
        summary.row(
                experiment.title,
                report.tally() + (ran ? "" : "; **failed**"),
                (System.nanoTime() - start) / 1_000_000_000);
        return ran;
    }

    private static void publish(String name, Report report) throws IOException {
        System.out.println(report.markdown());
        Files.writeString(Lab.FOLDER.resolve(name + ".md"), report.markdown());
    }
}
