package io.jdbcstat.common.settings;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.log.Reason;
import io.jdbcstat.common.text.PlainText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the sources of settings, strongest first, and reports each fault in one line. */
final class SettingsLoader {
    /** Enough for any real mistakes; a wrong config file would otherwise fill the screen. */
    private static final int MAX_WARNINGS = 20;

    private static final List<String> SECRET_WORDS =
            List.of("pass", "http_p", "pwd", "secret", "token", "key", "credential", "jdbc:", "@");

    private final Log log;
    private final Set<Option> decided = EnumSet.noneOf(Option.class);
    private Settings settings = Settings.DEFAULTS;
    private int warnings;

    SettingsLoader(Log log) {
        this.log = log;
    }

    Settings load(String arguments, Properties system, Map<String, String> environment) {
        take(Argument.split(arguments), "agent argument");
        take(entries(system, Option.PREFIX), "system property");
        Properties variables = new Properties();
        variables.putAll(environment);
        take(entries(variables, Option.PREFIX), "environment variable");
        takeFile(settings.config());
        refuseSharedFile(Option.SAVE, Option.DUMP_ON_EXIT);
        refuseSharedFile(Option.SAVE, Option.SLOW_LOG);
        refuseSharedFile(Option.DUMP_ON_EXIT, Option.SLOW_LOG);
        if (warnings > MAX_WARNINGS) {
            log.warn((warnings - MAX_WARNINGS) + " more settings are bad or unknown");
        }
        return settings;
    }

    /** The value of an unknown setting may be meant for another program, so what could be a credential is hidden. */
    static String unknown(String name, String value) {
        String both = (name + "=" + value).toLowerCase(Locale.ROOT);
        String shown = value;
        for (String word : SECRET_WORDS) {
            if (both.contains(word)) {
                shown = "***";
            }
        }
        return "unknown setting " + PlainText.line(name, 100) + "=" + PlainText.line(shown, 200) + ": must be one of "
                + Option.names(false);
    }

    private void takeFile(@Nullable Path file) {
        if (file == null) {
            return;
        }
        try {
            take(entries(ConfigFile.read(file), ""), "in " + file);
        } catch (IOException e) {
            warn("bad setting config=" + file + ": must be a readable properties file (" + Reason.of(e)
                    + "); running without it");
        }
    }

    private static List<Argument> entries(Properties properties, String prefix) {
        List<Argument> entries = new ArrayList<>();
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            if (Option.canonical(name).startsWith(prefix)) {
                entries.add(new Argument(name, properties.getProperty(name, "")));
            }
        }
        return entries;
    }

    /** Within one source the last value wins, as on the JVM's own command line. */
    private void take(List<Argument> source, String origin) {
        Set<Option> stronger = EnumSet.copyOf(decided);
        for (Argument argument : source) {
            Option option = Option.named(argument.name());
            if (option == null) {
                warn(unknown(argument.name(), argument.value()) + "; ignored (" + origin + ")");
                continue;
            }
            boolean wins = !stronger.contains(option);
            Object value;
            try {
                value = option.parse(argument.value());
            } catch (IllegalArgumentException bad) {
                warn(bad.getMessage() + (wins ? "; using " + option.defaultText() : "; ignored") + " (" + origin + ")");
                value = option.parse(option.defaultText());
            }
            if (wins) {
                settings = settings.withValue(option, value);
                decided.add(option);
            }
        }
    }

    private void refuseSharedFile(Option kept, Option refused) {
        Object first = settings.value(kept);
        Object second = settings.value(refused);
        if (first != null && second != null && absolute(first).equals(absolute(second))) {
            warn("bad setting " + refused + "=" + second + ": must be another file than " + kept + "; using none");
            settings = settings.withValue(refused, null);
        }
    }

    private static Path absolute(Object file) {
        return Path.of(file.toString()).toAbsolutePath().normalize();
    }

    private void warn(String message) {
        if (++warnings <= MAX_WARNINGS) {
            log.warn(message);
        }
    }
}
