package io.jdbcstat.cli.gate;

import static io.jdbcstat.cli.gate.BaselineWriter.FINDING;
import static io.jdbcstat.cli.gate.BaselineWriter.FIRST_WORD;
import static io.jdbcstat.cli.gate.BaselineWriter.NORMALISER;
import static io.jdbcstat.cli.gate.BaselineWriter.STATEMENT;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.Normaliser;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BaselineWriter} wrote, also after an editor, a merge or a person has been at it. */
public final class BaselineReader {
    private static final String REWRITE = "correct it, or write the file again with the command baseline";
    private static final List<String> CONFLICT_MARKERS = List.of("<<<<<<<", "|||||||", "=======", ">>>>>>>");
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)#");
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,15}");
    private static final Pattern LABEL = Pattern.compile("([a-z0-9_]+):([0-9a-f]{16})");
    private static final int QUOTED_COLUMNS = 40;

    /** A line's first word, in lower case, and what follows it. */
    private record Parts(String first, String rest) {
        static Parts of(String text) {
            String[] two = SPACE.split(text, 2);
            return new Parts(two[0].toLowerCase(Locale.ROOT), two.length == 1 ? "" : two[1]);
        }
    }

    /** A count, before its statement's text is known. */
    private record Entry(Scope scope, String label) {}

    private final String name;
    private final Normaliser normaliser = new Normaliser();
    private final Counts counts = new Counts();
    private final Map<Entry, Use> uses = new LinkedHashMap<>();
    private final Map<Entry, Integer> lineOfEntry = new HashMap<>();
    private final Map<String, Statement> statements = new HashMap<>();
    private int line;
    private long version;
    private long normaliserVersion;
    private @Nullable Scope scope;
    private @Nullable Entry lastEntry;

    private BaselineReader(String name) {
        this.name = name;
    }

    /** Reads a file's text, or throws a {@link GateException} that names the file and the line. */
    public static Counts read(String name, String text) {
        BaselineReader reader = new BaselineReader(name);
        (text.startsWith("\ufeff") ? text.substring(1) : text).lines().forEach(line -> reader.readLine(line.strip()));
        return reader.finish();
    }

    private void readLine(String text) {
        line++;
        if (CONFLICT_MARKERS.stream().anyMatch(text::startsWith)) {
            throw refusal("a merge conflict is not resolved; finish the merge, run the tests, and write the file"
                    + " again with the command baseline");
        }
        if (text.isEmpty() || text.startsWith("#")) {
            return;
        }
        Parts parts = Parts.of(text);
        if (version == 0) {
            version = version(parts, FIRST_WORD, BaselineWriter.VERSION);
        } else if (normaliserVersion == 0) {
            normaliserVersion = version(parts, NORMALISER, Normaliser.VERSION);
        } else {
            switch (parts.first) {
                case "test" -> begin(new Scope(Scope.Kind.TEST, nameIn(parts.rest)));
                case "endpoint" -> begin(new Scope(Scope.Kind.ENDPOINT, nameIn(parts.rest)));
                case "run" -> begin(Scope.RUN);
                case FINDING -> finding(Parts.of(parts.rest).first);
                case STATEMENT -> statement(Parts.of(parts.rest));
                default -> count(parts);
            }
        }
    }

    private long version(Parts parts, String word, int newest) {
        String number = Parts.of(parts.rest).first;
        if (!parts.first.equals(word) || !NUMBER.matcher(number).matches() || Long.parseLong(number) == 0) {
            throw refusal("a baseline has \"" + word + " " + newest + "\" here; give a file that the command"
                    + " baseline wrote, and the snapshots after it");
        }
        if (Long.parseLong(number) > newest) {
            throw refusal("a newer jdbcstat wrote this baseline (" + word + " " + number + "); use that version");
        }
        return Long.parseLong(number);
    }

    private static String nameIn(String text) {
        return Escapes.unescape(COMMENT.split(text, 2)[0].strip());
    }

    private void begin(Scope next) {
        if (counts.has(next)) {
            throw refusal(next.title() + " stands twice; " + REWRITE);
        }
        if (counts.has(Scope.RUN) || (next.equals(Scope.RUN) && !counts.isEmpty())) {
            throw refusal("a baseline counts either the whole run, or tests and endpoints; " + REWRITE);
        }
        counts.add(next);
        scope = next;
        lastEntry = null;
    }

    private void count(Parts parts) {
        if (!NUMBER.matcher(parts.first).matches()) {
            throw refusal(
                    quoted(parts.first) + " is not a count, test, endpoint, run, finding or statement; " + REWRITE);
        }
        if (scope == null) {
            throw refusal("a count stands before any test or endpoint; " + REWRITE);
        }
        Entry entry = new Entry(scope, label(Parts.of(parts.rest).first).group());
        if (uses.put(entry, Use.of(Long.parseLong(parts.first), null)) != null) {
            throw refusal(scope.title() + " has two counts for " + entry.label + "; " + REWRITE);
        }
        lineOfEntry.put(entry, line);
        lastEntry = entry;
    }

    private void finding(String kind) {
        if (!Use.COMPARED_FINDINGS.contains(kind)) {
            throw refusal(quoted(kind) + " is not n_plus_one or unbatched_writes; " + REWRITE);
        }
        if (lastEntry == null) {
            throw refusal("a finding must follow the count of its statement; " + REWRITE);
        }
        uses.merge(lastEntry, Use.ofFinding(kind, null), Use::plus);
    }

    private void statement(Parts parts) {
        Matcher label = label(parts.first);
        long id = HexFormat.fromHexDigitsToLong(label.group(2));
        Statement statement = Statement.of(label.group(1), Escapes.unescape(parts.rest), id, normaliser);
        Statement earlier = statements.put(label.group(), statement);
        if (earlier != null && !earlier.equals(statement)) {
            throw refusal(label.group() + " has two texts; " + REWRITE);
        }
    }

    private Matcher label(String word) {
        Matcher label = LABEL.matcher(word);
        if (!label.matches()) {
            throw refusal(quoted(word) + " is not a dialect and an id, such as h2:19de7f14195dba65; " + REWRITE);
        }
        return label;
    }

    private Counts finish() {
        if (counts.isEmpty()) {
            throw new GateException(name + " has no tests and no counts; write it with the command baseline");
        }
        uses.forEach((entry, use) -> {
            Statement statement = statements.get(entry.label);
            if (statement == null) {
                line = lineOfEntry.getOrDefault(entry, line);
                throw refusal("no line \"statement " + entry.label + "\" gives this statement's text; " + REWRITE);
            }
            // Statements that an older normaliser kept apart may be one today, and one request may send them all.
            counts.add(entry.scope, statement, use, Use::plus);
        });
        counts.ofVersion1 = version == 1;
        return counts;
    }

    private static String quoted(String word) {
        return "\"" + PlainText.line(word, QUOTED_COLUMNS) + "\"";
    }

    private GateException refusal(String why) {
        return new GateException(name + ", line " + line + ": " + why);
    }
}
