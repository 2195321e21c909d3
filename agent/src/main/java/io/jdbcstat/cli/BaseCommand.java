package io.jdbcstat.cli;

import io.jdbcstat.cli.top.Terminals;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command needs: somewhere to print. */
abstract class BaseCommand implements Callable<Integer> {
    static final int SUCCESS = 0;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    /** Returns the exit status. */
    @Override
    public abstract Integer call() throws IOException, InterruptedException;

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    final void print(List<String> lines) {
        lines.forEach(out()::println);
    }

    /** A page that is printed as it is written. */
    final Page page(int width) {
        return new Page(width, out()::println);
    }

    /** Prints one object on one line. */
    final void printJson(JsonOutput.Fields<JsonOutput> fields) throws IOException {
        try (JsonOutput json = new JsonOutput(out(), true)) {
            json.object(json, fields);
        }
        out().println();
    }

    /** Tables are cut to fit a terminal, and left whole in a pipe. */
    static int width() {
        return Terminals.outputWidth();
    }
}
