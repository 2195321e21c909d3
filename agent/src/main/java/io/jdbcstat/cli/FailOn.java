package io.jdbcstat.cli;

import io.jdbcstat.show.text.DiffText;
import io.jdbcstat.stats.analysis.Change;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.EndpointDiff;
import io.jdbcstat.stats.analysis.StatementDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * One rule of {@code diff --fail-on}.
 *
 * @param subject {@code new}, {@code finding}, or the name of a figure
 * @param limit the share by which the figure may rise
 */
record FailOn(String subject, double limit) {
    private static final Pattern FIGURE = Pattern.compile(
            "(?:(total|mean|p99|calls|rows|errors|statements) *[=:>] *)?\\+?([0-9]{1,9}(?:\\.[0-9]+)?) *%");

    boolean isOfFindings() {
        return subject.equals("finding");
    }

    /** What crosses this rule, a sentence for each. */
    List<String> violations(Diff diff) {
        List<String> found = new ArrayList<>();
        if (isOfFindings()) {
            diff.newFindings()
                    .forEach(finding -> found.add("new finding " + finding.kind() + " on "
                            + finding.key().hexId() + " " + finding.query()));
        }
        if (subject.equals("total") && diff.time().roseBy(limit)) {
            found.add(rise(diff.time()) + " for all statements together");
        }
        if (subject.equals("statements")) {
            for (EndpointDiff row : diff.endpoints()) {
                Change change = row.statementsPerRequest();
                if (row.before() != null && change.roseBy(limit)) {
                    found.add(rise(change) + " in each request of " + row.name());
                }
            }
        }
        for (StatementDiff row : diff.statements()) {
            Change change = figure(row);
            String name = row.statement().key().hexId() + " " + row.statement().query();
            if (row.status() == StatementDiff.Status.NEW) {
                if (subject.equals("new")) {
                    found.add("new statement " + name);
                }
            } else if (change != null && change.roseBy(limit)) {
                found.add(rise(change) + " for " + name);
            }
        }
        return found;
    }

    private String rise(Change change) {
        return subject + " " + DiffText.relative(change);
    }

    private @Nullable Change figure(StatementDiff row) {
        return switch (subject) {
            case "total" -> row.time();
            case "mean" -> row.mean();
            case "p99" -> row.p99();
            case "calls" -> row.calls();
            case "rows" -> row.rowsPerCall();
            case "errors" -> row.errors();
            default -> null;
        };
    }

    static final class Parser implements ITypeConverter<FailOn> {
        @Override
        public FailOn convert(String text) {
            String rule = text.strip().toLowerCase(Locale.ROOT);
            if (rule.equals("new") || rule.equals("finding") || rule.equals("errors") || rule.equals("statements")) {
                return new FailOn(rule, 0);
            }
            Matcher figure = FIGURE.matcher(rule);
            if (!figure.matches()) {
                throw new TypeConversionException("'" + text + "' is not new, finding, or one of total, mean, p99,"
                        + " calls, rows, errors and statements with a percentage, as in mean=20%");
            }
            return new FailOn(
                    figure.group(1) == null ? "total" : figure.group(1), Double.parseDouble(figure.group(2)) / 100);
        }
    }
}
