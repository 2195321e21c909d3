package io.jdbcstat.cli;

import io.jdbcstat.cli.top.Terminals;
import java.io.PrintWriter;

/** A progress bar on stderr, if that is a terminal. Closing it wipes it. */
final class Progress implements AutoCloseable {
    private static final int BAR_COLUMNS = 40;

    private final boolean shown = Terminals.errorIsTerminal();
    private final PrintWriter err;
    private final String label;
    private final int steps;
    private int done;

    Progress(PrintWriter err, String label, int steps) {
        this.err = err;
        this.label = label;
        this.steps = steps;
        draw(bar());
    }

    void step() {
        done++;
        draw(bar());
    }

    @Override
    public void close() {
        draw(" ".repeat(bar().length()) + "\r");
    }

    private String bar() {
        int filled = BAR_COLUMNS * done / steps;
        return label + " [" + "#".repeat(filled) + " ".repeat(BAR_COLUMNS - filled) + "] " + done + "/" + steps;
    }

    private void draw(String text) {
        if (shown) {
            err.print("\r" + text);
            err.flush();
        }
    }
}
