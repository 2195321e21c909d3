package io.jdbcstat.common.settings;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import io.jdbcstat.common.log.Log;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The validated settings: one value for each {@link Option}. Immutable. */
public final class Settings {
    /** The value of {@link #dumpOnExit} that is no file. */
    public static final String STDERR = "stderr";

    static final Settings DEFAULTS = defaults();

    private final Map<Option, @Nullable Object> values;

    private Settings(Map<Option, @Nullable Object> values) {
        this.values = values;
    }

    /** Reads arguments, system properties, environment and config file. A fault is one line, never an exception. */
    public static Settings load(String agentArguments, Log log) {
        return new SettingsLoader(log).load(agentArguments, System.getProperties(), System.getenv());
    }

    /**
     * The defaults, overridden by agent arguments alone.
     *
     * @throws IllegalArgumentException for the first bad or unknown one
     */
    public static Settings of(String arguments) {
        Settings settings = DEFAULTS;
        for (Argument argument : Argument.split(arguments)) {
            Option option = known(argument.name(), argument.value());
            settings = settings.withValue(option, option.parse(argument.value()));
        }
        return settings;
    }

    /**
     * These settings after a change at run time.
     *
     * @throws IllegalArgumentException if the setting is bad, unknown or fixed at start
     */
    public Settings with(String name, String value) {
        Option option = known(name, value);
        if (!option.changeable()) {
            throw new IllegalArgumentException(
                    option + " is fixed at start; at run time you can change " + Option.names(true));
        }
        return withValue(option, option.parse(value));
    }

    public SampleRate sampleRate() {
        return (SampleRate) required(Option.SAMPLE_RATE);
    }

    public Track track() {
        return (Track) required(Option.TRACK);
    }

    public boolean trackUtility() {
        return (Boolean) required(Option.TRACK_UTILITY);
    }

    public boolean trackPlanning() {
        return (Boolean) required(Option.TRACK_PLANNING);
    }

    public double slowMs() {
        return (Double) required(Option.SLOW_MS);
    }

    /** Found anywhere in a normalised text, in any letter case, it keeps the statement out. */
    public @Nullable Pattern ignore() {
        return (Pattern) value(Option.IGNORE);
    }

    public @Nullable String label() {
        return (String) value(Option.LABEL);
    }

    public int max() {
        return (Integer) required(Option.MAX);
    }

    /** A file name, or {@link #STDERR}. */
    public @Nullable String dumpOnExit() {
        return (String) value(Option.DUMP_ON_EXIT);
    }

    public @Nullable Path save() {
        return (Path) value(Option.SAVE);
    }

    public Duration saveInterval() {
        return (Duration) required(Option.SAVE_INTERVAL);
    }

    public @Nullable Path slowLog() {
        return (Path) value(Option.SLOW_LOG);
    }

    public int slowLogMaxMb() {
        return (Integer) required(Option.SLOW_LOG_MAX_MB);
    }

    public int slowLogMaxPerSecond() {
        return (Integer) required(Option.SLOW_LOG_MAX_PER_SECOND);
    }

    public @Nullable Path snapshotDir() {
        return (Path) value(Option.SNAPSHOT_DIR);
    }

    public Duration snapshotInterval() {
        return (Duration) required(Option.SNAPSHOT_INTERVAL);
    }

    public int snapshotKeep() {
        return (Integer) required(Option.SNAPSHOT_KEEP);
    }

    public @Nullable Path history() {
        return (Path) value(Option.HISTORY);
    }

    public Duration historyKeep() {
        return (Duration) required(Option.HISTORY_KEEP);
    }

    public int historyMaxMb() {
        return (Integer) required(Option.HISTORY_MAX_MB);
    }

    /** Unresolved, so that start-up never waits for a name server. */
    public @Nullable InetSocketAddress http() {
        return (InetSocketAddress) value(Option.HTTP);
    }

    /** Never to be printed or stored. */
    public @Nullable String httpPassword() {
        return (String) value(Option.HTTP_PASSWORD);
    }

    /** The password that an agent would make of this text, with its quotes or line end; null for none. */
    public static @Nullable String httpPasswordOf(String text) {
        return (String) Option.HTTP_PASSWORD.parse(text);
    }

    /** How many statements get series of their own in {@code /metrics}. */
    public int metricsTop() {
        return (Integer) required(Option.METRICS_TOP);
    }

    /** Prefixes of class names that are never a call site, beside the built-in ones. */
    public List<String> skipFrames() {
        return list(Option.SKIP_FRAMES);
    }

    /** Methods whose every run is a request, each as {@code com.acme.Billing#run} with the class's binary name. */
    public List<String> entryPoints() {
        return list(Option.ENTRY_POINTS);
    }

    /** Prefixes of class names that only wrap a driver, beside the built-in ones. */
    public List<String> wrappers() {
        return list(Option.WRAPPERS);
    }

    @Nullable
    Path config() {
        return (Path) value(Option.CONFIG);
    }

    @Nullable
    Object value(Option option) {
        return values.get(option);
    }

    Settings withValue(Option option, @Nullable Object value) {
        Map<Option, @Nullable Object> changed = new EnumMap<>(values);
        changed.put(option, value);
        return new Settings(changed);
    }

    private Object required(Option option) {
        return requireNonNull(value(option));
    }

    @SuppressWarnings("unchecked") // Syntax.PREFIXES and METHODS parse to lists of strings.
    private List<String> list(Option option) {
        Object items = value(option);
        return items == null ? List.of() : (List<String>) items;
    }

    private static Option known(String name, String value) {
        Option option = Option.named(name);
        if (option == null) {
            throw new IllegalArgumentException(SettingsLoader.unknown(name, value));
        }
        return option;
    }

    private static Settings defaults() {
        Map<Option, @Nullable Object> values = new EnumMap<>(Option.class);
        for (Option option : Option.values()) {
            values.put(option, option.parse(option.defaultText()));
        }
        return new Settings(values);
    }
}
