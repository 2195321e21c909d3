package io.jdbcstat.show.text;

import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Lines of text that are safe to print and no wider than asked. */
public final class Page {
    private static final String CONTINUED = "    ";

    /** Half of it holds the indent and a wide character, so that every line takes some of the text. */
    private static final int LEAST_WIDTH = 20;

    private final List<String> lines = new ArrayList<>();
    private final Consumer<String> out;
    private final int width;
    private boolean begun;

    /** A page that keeps its {@link #lines}. */
    public Page(int width) {
        this.width = Math.max(width, LEAST_WIDTH);
        this.out = lines::add;
    }

    /** A page that hands each line on, and keeps none. */
    public Page(int width, Consumer<String> out) {
        this.width = Math.max(width, LEAST_WIDTH);
        this.out = out;
    }

    public int width() {
        return width;
    }

    /** Adds text in full, breaking it at a space where it has one. */
    public Page say(String text) {
        return wrap(text, text.startsWith(CONTINUED) ? CONTINUED + "  " : CONTINUED);
    }

    /** Adds text after a label, and continues it in the same column. */
    Page say(String label, String text) {
        return wrap(label + text, " ".repeat(Math.min(label.length(), width / 2 - 2)));
    }

    private Page wrap(String text, String indent) {
        String rest = PlainText.line(text);
        while (PlainText.width(rest) > width) {
            int fits = PlainText.line(rest, width).length() - "...".length();
            int space = rest.lastIndexOf(' ', fits);
            int end = space > width / 2 ? space : fits;
            out.accept(rest.substring(0, end));
            rest = indent + rest.substring(end).stripLeading();
        }
        out.accept(rest);
        begun = true;
        return this;
    }

    public Page add(List<String> more) {
        more.forEach(this::say);
        return this;
    }

    /** Adds a titled part, after a blank line. */
    public Page section(String title, List<String> body) {
        return section(title).add(body);
    }

    public Page section(String title) {
        return (begun ? say("") : this).say(title);
    }

    /** Lets {@code part} add the text of each item, with a rule between them. */
    public <T> void each(List<T> items, Consumer<T> part) {
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                section("----").say("");
            }
            part.accept(items.get(i));
        }
    }

    /** Adds a titled table, unless it has no rows. */
    public <R> Page table(String title, TextTable<R> table, List<R> rows) {
        return rows.isEmpty() ? this : section(title, table.lines(rows, width));
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }
}
