package io.jdbcstat.common.settings;

import io.jdbcstat.common.text.PlainText;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Every setting, declared once. Released names never change; docs/options.md describes them. */
public enum Option {
    SAMPLE_RATE(Syntax.RATE, "auto", true),
    TRACK(Syntax.TRACK, "top", true),
    TRACK_UTILITY(Syntax.SWITCH, "on", true),
    TRACK_PLANNING(Syntax.SWITCH, "off", true),
    SLOW_MS(Syntax.MILLISECONDS, "1000", true),
    IGNORE(Syntax.PATTERN, Syntax.NONE, true),
    LABEL(Syntax.TEXT, Syntax.NONE, true),
    MAX(Syntax.COUNT, "" + Option.DEFAULT_MAX, false),
    DUMP_ON_EXIT(Syntax.DUMP_TARGET, Syntax.NONE, false),
    SAVE(Syntax.PATH, Syntax.NONE, false),
    SAVE_INTERVAL(Syntax.INTERVAL, "1m", false),
    SLOW_LOG(Syntax.PATH, Syntax.NONE, false),
    SLOW_LOG_MAX_MB(Syntax.COUNT, "10", false),
    SLOW_LOG_MAX_PER_SECOND(Syntax.COUNT, "100", false),
    SNAPSHOT_DIR(Syntax.PATH, Syntax.NONE, false),
    SNAPSHOT_INTERVAL(Syntax.INTERVAL, "1m", false),
    SNAPSHOT_KEEP(Syntax.COUNT, "10", false),
    HISTORY(Syntax.PATH, Syntax.NONE, false),
    HISTORY_KEEP(Syntax.AGE, "30d", false),
    HISTORY_MAX_MB(Syntax.COUNT, "1024", false),
    HTTP(Syntax.ADDRESS, Syntax.NONE, false),
    HTTP_PASSWORD(Syntax.PASSWORD, Syntax.NONE, false),
    METRICS_TOP(Syntax.COUNT, "100", false),
    SKIP_FRAMES(Syntax.PREFIXES, Syntax.NONE, true),
    ENTRY_POINTS(Syntax.METHODS, Syntax.NONE, true),
    WRAPPERS(Syntax.PREFIXES, Syntax.NONE, false),
    CONFIG(Syntax.PATH, Syntax.NONE, false);

    public static final int DEFAULT_MAX = 5000;

    static final String PREFIX = "jdbcstat_";

    private final Syntax syntax;
    private final String defaultText;
    private final boolean changeable;

    Option(Syntax syntax, String defaultText, boolean changeable) {
        this.syntax = syntax;
        this.defaultText = defaultText;
        this.changeable = changeable;
    }

    /** The option of that name, however it is spelled; null if there is none. */
    public static @Nullable Option named(String name) {
        String wanted = canonical(name);
        for (Option option : values()) {
            if (wanted.equals(option.toString()) || wanted.equals(PREFIX + option)) {
                return option;
            }
        }
        return null;
    }

    /** The names of all options, or of those that can change at run time. */
    public static String names(boolean onlyChangeable) {
        StringJoiner names = new StringJoiner(", ");
        for (Option option : values()) {
            if (option.changeable || !onlyChangeable) {
                names.add(option.toString());
            }
        }
        return names.toString();
    }

    static String canonical(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('-', '_').replace('.', '_');
    }

    /** Whether a running agent accepts a new value. */
    public boolean changeable() {
        return changeable;
    }

    public String defaultText() {
        return defaultText;
    }

    /** Whether {@code value} is a path, which the application's JVM resolves against its own working folder. */
    public boolean namesFile(String value) {
        return (syntax == Syntax.PATH || syntax == Syntax.DUMP_TARGET)
                && !Syntax.meansNone(value.strip())
                && !value.strip().equalsIgnoreCase(Settings.STDERR);
    }

    Syntax syntax() {
        return syntax;
    }

    /** Throws an IllegalArgumentException with the name, the value and what is allowed. */
    @Nullable
    Object parse(String value) {
        try {
            return syntax.parse(value, defaultText.equals(Syntax.NONE));
        } catch (IllegalArgumentException bad) {
            String shown = syntax == Syntax.PASSWORD ? "***" : PlainText.line(value.strip(), 200);
            throw new IllegalArgumentException("bad setting " + this + "=" + shown + ": " + bad.getMessage());
        }
    }

    /** As a user writes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
