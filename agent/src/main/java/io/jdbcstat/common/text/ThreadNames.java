package io.jdbcstat.common.text;

import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What may be shown of a thread's name. Servers and applications add the request to it, with its URL or its user, as in
 * {@code dw-24 - GET /reset?token=x}. Nothing marks what was added, so only what pools write is kept: the first word,
 * and then words such as {@code task-1}, up to the thread's number.
 */
public final class ThreadNames {
    private static final int MAX_CHARS = 200;

    /** Jenkins puts the request first: {@code Handling GET /x from 10.0.0.1 : qtp1-19}. */
    private static final String REQUEST_FIRST = "Handling ";

    private static final String THEN_THREAD = " : ";

    /** Before the number of one thread of a pool. */
    private static final String WORKERS = "exec|thread|worker|task|handler|dw";

    private static final Set<String> POOL_WORDS = Set.of((WORKERS + "|pool|executor|scheduler|consumer|listener|default"
                    + "|main|virtual|http|https|ajp|nio|qtp|tcp|connection|winstone|executethread|housekeeper|adder|dispatcher")
            .split("\\|", -1));

    private static final Pattern REQUEST = Pattern.compile("GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|[\\d.]+");
    private static final Pattern SPACE = Pattern.compile(" ");
    private static final Pattern NAME = Pattern.compile("I/O|[\\[(]?[\\p{L}\\p{N}_.#$?()-]*]?");
    private static final Pattern TO_WORKERS_NUMBER =
            Pattern.compile("(?i).*?(?:" + WORKERS + ")[-_#]\\d++(?!\\p{Alpha})");
    private static final Pattern TO_LAST_NUMBER = Pattern.compile(".*[-_#]\\d+(?=[-_.#(])");
    private static final Pattern NUMBERED = Pattern.compile("(?:.*[-_#('])?\\d+[)']?");
    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    private static final Pattern PLAIN = Pattern.compile("[\\p{Alnum}#()'.-]+:?|:");

    /** A UUID, digits amid letters, or a number that is too long to be the thread's. */
    private static final Pattern MADE_UP = Pattern.compile("\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}"
            + "|(?<!\\p{Alnum})(?:(?=\\p{Alnum}{7})\\p{Alpha}*+\\d++\\p{Alpha}\\p{Alnum}*+|\\d{7,}+(?!$)|\\d{11,})");

    private ThreadNames() {}

    /** The same string if all of it may be shown, and {@code ?} if none of it. */
    public static String safe(String name) {
        int start = name.startsWith(REQUEST_FIRST) && name.contains(THEN_THREAD)
                ? name.lastIndexOf(THEN_THREAD) + THEN_THREAD.length()
                : 0;
        String[] words = SPACE.split(name.substring(start, Math.min(name.length(), start + MAX_CHARS)), -1);
        StringJoiner shown = new StringJoiner(" ").setEmptyValue("?");
        boolean afterKept = false;
        for (int i = 0; i < words.length; i++) {
            String word = i == 0 ? firstWord(words[0]) : isOfPool(words[i], afterKept) ? words[i] : "";
            afterKept = !word.isEmpty();
            if (afterKept) {
                shown.add(word);
                if (NUMBERED.matcher(word).matches()) {
                    break;
                }
            }
        }
        String safe = shown.toString();
        return safe.equals(name) ? name : safe;
    }

    /** Programs put a thread's name or a request into PostgreSQL's {@code application_name} too. */
    public static String ofClient(String name) {
        return name.equals("PostgreSQL JDBC Driver") ? name : safe(name);
    }

    private static String firstWord(String word) {
        String start = startOf(word, NAME);
        String name = MADE_UP.matcher(start).replaceAll("?");
        String numbered = startOf(name, TO_WORKERS_NUMBER);
        if (!numbered.isEmpty()) {
            name = numbered;
        } else if (!NUMBERED.matcher(name).matches()) {
            if (word.startsWith("@", start.length())) {
                name = name.substring(0, name.indexOf('-') + 1) + "?"; // an address
            }
            numbered = startOf(name, TO_LAST_NUMBER);
            name = numbered.isEmpty() ? name : numbered;
        }
        return REQUEST.matcher(name).matches() ? "" : name;
    }

    /** A number alone is the thread's only if it follows the pool's name. */
    private static boolean isOfPool(String word, boolean afterKept) {
        return PLAIN.matcher(word).matches()
                && (LETTERS.matcher(word).find()
                        || (afterKept && word.length() <= "'999'".length() && !word.equals("-")))
                && LETTERS.matcher(word.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .allMatch(POOL_WORDS::contains);
    }

    private static String startOf(String text, Pattern pattern) {
        Matcher start = pattern.matcher(text);
        return start.lookingAt() ? start.group() : "";
    }
}
