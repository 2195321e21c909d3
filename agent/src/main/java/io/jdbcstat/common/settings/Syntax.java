package io.jdbcstat.common.settings;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.jdbcstat.common.text.PlainText;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The kinds of value that a setting can have. Parsing runs in premain, and touches neither disk nor network. */
enum Syntax {
    RATE("auto or a number from 0 to 1, such as 0.25"),
    TRACK("top, all or none"),
    SWITCH("on or off"),
    COUNT("a whole number from 1 to 1000000"),
    MILLISECONDS("a number of milliseconds from 0 to 86400000, such as 250 or 0.5"),
    INTERVAL("a time from 1s to 24h, such as 30s, 5m or 1h"),
    AGE("a time from 1h to 1000d, such as 12h or 30d"),
    PATH("a path"),
    DUMP_TARGET("stderr, or a file whose name ends in .json, .csv, .txt or .html"),
    ADDRESS("PORT or HOST:PORT, with a port from 1 to 65535 and an IPv6 host in brackets"),
    PATTERN("a regular expression in RE2 syntax, of at most 4000 characters"),
    TEXT("a text of at most 4000 characters"),
    PASSWORD("a text of at most 4000 characters"),
    PREFIXES("beginnings of class names, such as com.acme.db, separated by commas"),
    METHODS("methods written as CLASS#METHOD, such as com.acme.Billing#run or com.acme.*Job#*, separated by commas");

    static final String NONE = "none";

    private static final int MAX_LENGTH = 4000;
    private static final int MAX_COUNT = 1_000_000;
    private static final int MAX_PORT = 65_535;
    private static final int DAY_SECONDS = 86_400;

    private final String allowed;

    Syntax(String allowed) {
        this.allowed = allowed;
    }

    static boolean meansNone(String text) {
        return text.isEmpty()
                || text.equalsIgnoreCase(NONE)
                || text.equalsIgnoreCase("off")
                || text.equalsIgnoreCase("false");
    }

    /** Whether a word after a comma is more likely part of the value than another setting. */
    boolean holdsWords() {
        return this == PATTERN || this == TEXT || this == PREFIXES || this == METHODS;
    }

    @Nullable
    Object parse(String value, boolean optional) {
        String text = unquoted(stripped(value));
        if (optional && meansNone(text)) {
            return null;
        }
        try {
            check(text.length() <= MAX_LENGTH);
            return convert(text, text.toLowerCase(Locale.ROOT));
        } catch (IllegalArgumentException bad) {
            // Only our own hints are worth showing.
            boolean hint = (this == PATTERN || this == METHODS) && bad.getMessage() != null;
            throw new IllegalArgumentException("must be " + allowed + (hint ? " (" + bad.getMessage() + ")" : ""));
        }
    }

    private Object convert(String text, String lower) {
        return switch (this) {
            case RATE -> lower.equals("auto") ? SampleRate.AUTO : new SampleRate(false, number(text, 0, 1));
            case TRACK -> Track.valueOf(text.toUpperCase(Locale.ROOT));
            case SWITCH -> {
                check(isOn(lower) || lower.equals("off") || lower.equals("false"));
                yield isOn(lower);
            }
            case COUNT -> whole(text, MAX_COUNT);
            case MILLISECONDS -> number(text, 0, DAY_SECONDS * 1000.0);
            case INTERVAL -> time(lower, 1, DAY_SECONDS);
            case AGE -> time(lower, 3600, 1000.0 * DAY_SECONDS);
            case PATH -> {
                // In pg_stat_statements, save is a switch: that habit must not create a file named "on".
                check(!isOn(lower));
                yield Path.of(ProcessId.expand(text));
            }
            case DUMP_TARGET -> dumpTarget(text, lower);
            case ADDRESS -> address(text);
            case PATTERN -> Patterns.compile(text);
            case TEXT, PASSWORD -> text;
            case PREFIXES -> prefixes(text);
            case METHODS -> methods(text);
        };
    }

    private static boolean isOn(String lower) {
        return lower.equals("on") || lower.equals("true");
    }

    /** Also of no-break spaces, which a line copied from a web page brings along. */
    private static String stripped(String text) {
        String spaced = text.replace('\u00a0', ' ');
        return spaced.isBlank()
                ? ""
                : text.substring(
                        spaced.length() - spaced.stripLeading().length(),
                        spaced.stripTrailing().length());
    }

    private String unquoted(String text) {
        boolean quoted = text.length() > 1
                && ((text.startsWith("\"") && text.endsWith("\"")) || (text.startsWith("'") && text.endsWith("'")));
        if (!quoted) {
            return text;
        }
        String inner = text.substring(1, text.length() - 1);
        // In the pattern "public"."users" the quotes are the SQL's. Around an anchor they cannot be: it would never
        // match.
        boolean quotesOfSql =
                this == PATTERN && inner.indexOf(text.charAt(0)) >= 0 && !inner.startsWith("^") && !inner.endsWith("$");
        return quotesOfSql ? text : inner;
    }

    private static double number(String text, double least, double greatest) {
        // Unlike Double.parseDouble, this refuses NaN, hexadecimal and "1d".
        double number = new BigDecimal(text).doubleValue();
        check(number >= least && number <= greatest);
        return Math.abs(number);
    }

    private static int whole(String text, int greatest) {
        int number = Integer.parseInt(text);
        check(number >= 1 && number <= greatest);
        return number;
    }

    private static Duration time(String text, double leastSeconds, double mostSeconds) {
        int unitSeconds = text.endsWith("d") ? DAY_SECONDS : text.endsWith("h") ? 3600 : text.endsWith("m") ? 60 : 1;
        String amount = unitSeconds > 1 || text.endsWith("s") ? text.substring(0, text.length() - 1) : text;
        double seconds = unitSeconds * number(amount.strip(), 0, mostSeconds);
        check(seconds >= leastSeconds && seconds <= mostSeconds);
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private static String dumpTarget(String text, String lower) {
        if (lower.equals(Settings.STDERR)) {
            return Settings.STDERR;
        }
        check(lower.endsWith(".json") || lower.endsWith(".csv") || lower.endsWith(".txt") || lower.endsWith(".html"));
        return Path.of(ProcessId.expand(text)).toString();
    }

    private static InetSocketAddress address(String text) {
        int colon = text.lastIndexOf(':');
        String host = colon <= 0 ? "127.0.0.1" : text.substring(0, colon).strip();
        if (host.startsWith("[") && host.endsWith("]")) {
            host = host.substring(1, host.length() - 1);
        } else {
            check(host.indexOf(':') < 0);
        }
        check(!host.isEmpty());
        return InetSocketAddress.createUnresolved(
                host, whole(text.substring(colon + 1).strip(), MAX_PORT));
    }

    private static List<String> prefixes(String text) {
        List<String> prefixes = new ArrayList<>();
        for (StringTokenizer items = new StringTokenizer(text, ",;: \t"); items.hasMoreTokens(); ) {
            String item = items.nextToken();
            String prefix = item.endsWith("*") ? item.substring(0, item.length() - 1) : item;
            check(!prefix.isEmpty());
            for (int at = 0; at < prefix.length(); at++) {
                check(prefix.charAt(at) == '.' || Character.isJavaIdentifierPart(prefix.charAt(at)));
            }
            prefixes.add(prefix);
        }
        return List.copyOf(prefixes);
    }

    private static List<String> methods(String text) {
        Set<String> methods = new LinkedHashSet<>();
        for (StringTokenizer items = new StringTokenizer(text, ",; \t"); items.hasMoreTokens(); ) {
            String item = items.nextToken();
            String plain = item.replace('*', 'x');
            int hash = plain.indexOf('#');
            boolean valid = hash >= 0 && isIdentifier(plain.substring(hash + 1));
            for (String part : plain.substring(0, Math.max(hash, 0)).split("\\.", -1)) {
                valid &= isIdentifier(part);
            }
            if (!valid) {
                throw new IllegalArgumentException(PlainText.line(item, 100) + " is not one");
            }
            methods.add(item);
        }
        return List.copyOf(methods);
    }

    private static boolean isIdentifier(String text) {
        boolean valid = !text.isEmpty() && Character.isJavaIdentifierStart(text.charAt(0));
        for (int at = 1; at < text.length(); at++) {
            valid &= Character.isJavaIdentifierPart(text.charAt(at));
        }
        return valid;
    }

    private static void check(boolean valid) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
    }

    /** A class of its own, because verifying the catch clause loads the library. */
    private static final class Patterns {
        /** RE2/J expands counted repeats without a limit: ((a{999}){999}){999} would fill the application's heap. */
        private static final double MAX_REPEAT_PRODUCT = 100;

        static Object compile(String text) {
            if (repeatProduct(text) > MAX_REPEAT_PRODUCT) {
                throw new IllegalArgumentException("the repeat counts of its groups multiply to more than 100");
            }
            try {
                return Pattern.compile(text, Pattern.CASE_INSENSITIVE);
            } catch (PatternSyntaxException bad) {
                throw new IllegalArgumentException(bad.getDescription());
            } catch (StackOverflowError tooDeep) {
                throw new IllegalArgumentException("it is nested too deeply");
            }
        }

        /** Only the repeats of groups can nest, so only those are multiplied. */
        private static double repeatProduct(String text) {
            double product = 1;
            for (int at = text.indexOf("){"); at >= 0; at = text.indexOf("){", at + 1)) {
                double greatest = 1;
                double count = 0;
                for (int i = at + 2; i < text.length() && "0123456789,".indexOf(text.charAt(i)) >= 0; i++) {
                    count = text.charAt(i) == ',' ? 0 : count * 10 + (text.charAt(i) - '0');
                    greatest = Math.max(greatest, count);
                }
                product *= greatest;
            }
            return product;
        }
    }
}
