package io.jdbcstat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "normalize",
        description = "Print the queryid and the text that a statement is counted under.",
        footer = {
            "  jdbcstat normalize --dialect postgresql \"SELECT * FROM t WHERE id IN (1, 2)\"",
            "  jdbcstat normalize --dialect mysql < query.sql"
        })
final class NormalizeCommand extends BaseCommand {
    private static final int MAX_INPUT_MB = 16;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "A JDBC subprotocol such as postgresql or mysql. Default: unknown, the rules for any other.")
    private String dialect = "unknown";

    @Parameters(paramLabel = "SQL", description = "The statement. Without it, or with -, stdin is read.")
    private List<String> words = List.of();

    @Override
    public Integer call() throws IOException {
        Dialect rules = CommandException.checking(() -> Dialect.parse(dialect));
        NormalisedSql normalised = new Normaliser().normalise(sql(), rules);
        out().println(HexFormat.of().toHexDigits(normalised.id()) + "  " + PlainText.line(normalised.text()));
        return SUCCESS;
    }

    private String sql() throws IOException {
        if (words.isEmpty() || words.equals(List.of("-"))) {
            byte[] input = System.in.readNBytes((MAX_INPUT_MB << 20) + 1);
            if (input.length > MAX_INPUT_MB << 20) {
                throw new CommandException("the input is over " + MAX_INPUT_MB + " MB; give one statement");
            }
            return new String(input, UTF_8).replaceFirst("^\ufeff", "");
        }
        // A comment would swallow the statement, so a mistyped option must not pass for one.
        if (words.get(0).startsWith("--") && !words.get(0).contains("\n")) {
            throw new CommandException("unknown option " + words.get(0) + "; see normalize --help");
        }
        return String.join(" ", words);
    }
}
