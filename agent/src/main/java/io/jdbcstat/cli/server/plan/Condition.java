package io.jdbcstat.cli.server.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An expression as EXPLAIN (VERBOSE) prints it. There every compound operand has its brackets and every column its
 * table's alias, so it can be taken apart without a parser.
 */
public record Condition(String text) {
    /** A name, as the server quotes it. */
    public static final String NAME = "(?:\"[^\"]*+\")++|[a-z_][a-z0-9_$]*+";

    /** A string, or else a column: two names that are no type and no function. */
    private static final Pattern COLUMN =
            Pattern.compile("'[^']*+'|(?<![\\w$\"]|::)(" + NAME + ")\\.(" + NAME + ")(?![(.])|\"[^\"]*+\"");

    private static final Pattern PARAMETER = Pattern.compile("'[^']*+'|\"[^\"]*+\"|(?<![\\w$])\\$(\\d{1,5})");
    private static final Pattern OPERATOR = Pattern.compile(" (?:OPERATOR\\(_*\\)|[~<>=!@&]+)( ANY)? ");

    /** Two operands and what is between them. {@code = ANY} counts as {@code =}. */
    public record Comparison(Condition left, String operator, Condition right) {
        public Comparison flipped() {
            return new Comparison(/* left= */ right, operator, /* right= */ left);
        }
    }

    /** A column of the table that has this alias. The {@code name} is quoted where it must be. */
    public record Column(String alias, String name) {}

    /** The terms of an AND. */
    static List<Condition> allOf(@Nullable String text) {
        return text == null ? List.of() : new Condition(text).split(" AND ");
    }

    public List<Condition> terms() {
        return split(" AND ");
    }

    /** The terms of an OR; only itself if it is none. */
    public List<Condition> alternatives() {
        return split(" OR ");
    }

    public @Nullable Comparison comparison() {
        String bare = bare();
        Matcher operator = OPERATOR.matcher(outline(bare));
        if (!operator.find()) {
            return null;
        }
        String sign = bare.substring(operator.start(), operator.end())
                .replace(" ANY", "")
                .strip();
        return new Comparison(
                new Condition(bare.substring(0, operator.start())),
                sign.replaceFirst("(?s)OPERATOR\\(.*\\.(.*)\\)", "$1"),
                new Condition(bare.substring(operator.end())));
    }

    public List<Column> columns() {
        return COLUMN.matcher(text)
                .results()
                .filter(found -> found.group(1) != null)
                .map(found -> new Column(unquoted(found.group(1)), found.group(2)))
                .toList();
    }

    public boolean names(String alias) {
        return columns().stream().anyMatch(column -> column.alias.equals(alias));
    }

    public boolean namesOnly(String alias) {
        return names(alias) && columns().stream().allMatch(column -> column.alias.equals(alias));
    }

    /** The numbers of its parameters. */
    public List<Integer> parameters() {
        return PARAMETER
                .matcher(text)
                .results()
                .filter(found -> found.group(1) != null)
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
    }

    /** As it would stand in the definition of an index. */
    public String withoutAliases() {
        return COLUMN.matcher(bare())
                .replaceAll(found -> Matcher.quoteReplacement(found.group(found.group(1) == null ? 0 : 2)));
    }

    static String unquoted(String name) {
        return name.startsWith("\"") && name.length() > 1
                ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
                : name;
    }

    private List<Condition> split(String separator) {
        String bare = bare();
        String outline = outline(bare);
        List<Condition> parts = new ArrayList<>();
        int from = 0;
        for (int at = outline.indexOf(separator); at >= 0; at = outline.indexOf(separator, from)) {
            parts.add(new Condition(bare.substring(from, at)));
            from = at + separator.length();
        }
        parts.add(from == 0 ? this : new Condition(bare.substring(from)));
        return parts;
    }

    /** Without brackets around the whole. */
    private String bare() {
        return outline(text).matches("\\(_*\\)") ? new Condition(text.substring(1, text.length() - 1)).bare() : text;
    }

    /** The text, with all that is inside brackets and quotes blotted out. */
    private static String outline(String text) {
        char[] outline = text.toCharArray();
        char quote = 0;
        int depth = 0;
        for (int i = 0; i < outline.length; i++) {
            char c = outline[i];
            boolean quoted = quote != 0;
            if (quoted) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == ')' || c == ']') {
                depth--;
            }
            outline[i] = quoted || depth > 0 ? '_' : c;
            depth += !quoted && (c == '(' || c == '[') ? 1 : 0;
        }
        return new String(outline);
    }
}
