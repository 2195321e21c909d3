package io.jdbcstat.config;

import com.google.re2j.Pattern;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The validated settings.
 *
 * @param dumpOnExit a file name, or {@code stderr}
 * @param ignore found anywhere in a normalised text, it keeps the statement out
 * @param skipFrames prefixes of class names that are never a call site, beside the built-in ones
 * @param wrappers prefixes of class names that only wrap a driver, beside the built-in ones
 */
public record Settings(
        SampleRate sampleRate,
        Track track,
        boolean trackUtility,
        boolean trackPlanning,
        int max,
        @Nullable Path save,
        @Nullable String dumpOnExit,
        double slowMs,
        @Nullable Path slowLog,
        @Nullable InetSocketAddress http,
        @Nullable Pattern ignore,
        @Nullable String label,
        List<String> skipFrames,
        List<String> wrappers) {

    /** The defaults, overridden by agent arguments alone. */
    public static Settings of(String arguments) {
        SampleRate rate = arguments.startsWith("sample_rate=") && !arguments.endsWith("auto")
                ? new SampleRate(false, Double.parseDouble(arguments.substring(12)))
                : SampleRate.AUTO;
        return new Settings(
                rate, Track.TOP, true, false, 5000, null, null, 1000, null, null, null, null, List.of(), List.of());
    }
}
