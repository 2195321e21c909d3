package io.jdbcstat.sql.display;

import io.jdbcstat.sql.display.Clause.Kind;
import java.util.List;

/**
 * Lays a normalised statement out on lines, changing only white space. Lists are filled to the width: the usual
 * formatters give each column a line, which puts an ORM's FROM clause on the third screen.
 */
public final class SqlLayout {
    private static final int INDENT = 2;

    private final Tokens tokens;
    private final int width;
    private final StringBuilder lines = new StringBuilder();
    private int lineStart;
    private boolean lineIsEmpty = true;

    private SqlLayout(String text, int width) {
        tokens = new Tokens(text);
        this.width = width;
    }

    /** The text as it is if it fits. A line is longer than {@code width} only where it has no space to break at. */
    public static String of(String text, int width) {
        if (text.length() <= width) {
            return text;
        }
        SqlLayout layout = new SqlLayout(text, width);
        layout.clauses(0, layout.tokens.size(), 0);
        return layout.lines.toString();
    }

    private void clauses(int from, int to, int indent) {
        for (Clause clause : Clause.split(tokens, from, to)) {
            newLine(indent);
            boolean termPerLine = clause.kind() == Kind.CONDITIONS && !fits(clause.start(), clause.end());
            List<Integer> bounds = Clause.itemBounds(tokens, clause.start(), clause.end());
            int start = clause.start();
            for (int bound : bounds.subList(1, bounds.size())) {
                int end = bound < clause.end() && tokens.is(bound, ",") ? bound + 1 : bound;
                boolean fitsAlone = indent + INDENT + tokens.width(start, end) <= width;
                if (start > clause.start() && (termPerLine || (fitsAlone && !fits(start, end)))) {
                    newLine(indent + INDENT);
                }
                fill(start, end, indent + INDENT);
                start = end;
            }
        }
    }

    private void fill(int from, int to, int indent) {
        for (int i = from; i < to; ) {
            if (tokens.hasSpaceBefore(i) && !fits(i, unbrokenEnd(i))) {
                newLine(indent);
            }
            boolean ownLines = Clause.opensQuery(tokens, i) && !fits(i, tokens.after(i));
            append(i);
            if (ownLines) {
                int outer = indentOfLine();
                clauses(i + 1, tokens.contentsEnd(i), outer + INDENT);
                i = tokens.contentsEnd(i);
                if (i < to) {
                    newLine(outer);
                }
            } else {
                i++;
            }
        }
    }

    private int unbrokenEnd(int from) {
        int end = from + 1;
        while (end < tokens.size() && !tokens.hasSpaceBefore(end)) {
            end++;
        }
        return end;
    }

    private boolean fits(int from, int to) {
        return lines.length() - lineStart + (lineIsEmpty ? 0 : 1) + tokens.width(from, to) <= width;
    }

    private int indentOfLine() {
        int at = lineStart;
        while (lines.charAt(at) == ' ') {
            at++;
        }
        return at - lineStart;
    }

    private void append(int i) {
        if (!lineIsEmpty && tokens.hasSpaceBefore(i)) {
            lines.append(' ');
        }
        lines.append(tokens.get(i));
        lineIsEmpty = false;
    }

    private void newLine(int indent) {
        if (lineIsEmpty) {
            lines.setLength(lineStart);
        } else {
            lineStart = lines.append('\n').length();
        }
        lines.append(" ".repeat(Math.max(0, Math.min(indent, width / 2))));
        lineIsEmpty = true;
    }
}
