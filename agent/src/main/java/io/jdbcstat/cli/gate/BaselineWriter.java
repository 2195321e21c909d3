package io.jdbcstat.cli.gate;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.Normaliser;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Writes the format that docs/gate.md describes. A line depends only on its own scope, and there are no totals, so
 * that two branches which change different tests merge without a conflict.
 */
public final class BaselineWriter {
    static final int VERSION = 2;
    static final String FIRST_WORD = "jdbcstat-baseline";
    static final String NORMALISER = "normaliser";
    static final String STATEMENT = "statement";
    static final String FINDING = "finding";

    private static final int COUNT_COLUMNS = 6;

    private BaselineWriter() {}

    /** Lines end in LF on every system. */
    public static void write(Counts counts, Writer out) throws IOException {
        out.write(
                "# The SQL that the tests may send. \"jdbcstat run --check\" reads this file, and \"run --baseline\" rewrites it.\n");
        out.write(
                "# A test's counts are of all its invocations, without its fixtures. An endpoint's are the most in one request.\n");
        out.write(FIRST_WORD + " " + VERSION + "\n" + NORMALISER + " " + Normaliser.VERSION + "\n");
        for (Scope scope : counts.scopes()) {
            out.write("\n" + (scope.kind().word() + " " + Escapes.escapeName(scope.name())).strip() + "\n");
            writeUses(counts, scope, out);
        }
        out.write("\n# The whole text of each statement.\n");
        for (Statement statement : counts.statements()) {
            out.write((STATEMENT + " " + label(statement) + " " + Escapes.escape(statement.text())).strip() + "\n");
        }
    }

    private static void writeUses(Counts counts, Scope scope, Writer out) throws IOException {
        List<Statement> statements = counts.statements(scope);
        Map<String, String> shortTexts = Counts.shortTexts(statements);
        for (Statement statement : statements) {
            Use use = counts.use(scope, statement);
            String count = Long.toString(use.count());
            String text = PlainText.line(shortTexts.getOrDefault(statement.text(), ""));
            String indent = " ".repeat(Math.max(1, COUNT_COLUMNS - count.length()));
            out.write((indent + count + "  " + label(statement) + "  " + text).stripTrailing() + "\n");
            for (String kind : use.findings()) {
                out.write(" ".repeat(COUNT_COLUMNS + 2) + FINDING + " " + kind + "\n");
            }
        }
    }

    private static String label(Statement statement) {
        return statement.product() + ":" + HexFormat.of().toHexDigits(statement.id());
    }
}
