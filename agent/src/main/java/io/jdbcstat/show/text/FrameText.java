package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Frames, abbreviated as far as their line demands. */
final class FrameText {
    /** The class without its package, and the method; then the line's number, if there is one. */
    private static final Pattern FRAME = Pattern.compile("(?<![^.])([^.(]++\\.[^.(]++)\\([^:]*+(:[0-9]+)?");

    private static final Pattern IN_SENTENCE =
            Pattern.compile("(?<![^ ])[^ (]++\\((?:[^ ():]++:[0-9]++|Unknown Source|Native Method)\\)");

    private FrameText() {}

    /** The label, and the frame whole; or else without its package; or else {@link #brief}. */
    static String line(String label, String frame, int width) {
        Matcher parts = FRAME.matcher(frame);
        if (label.length() + frame.length() <= width || !parts.find()) {
            return label + frame;
        }
        String bare = label + frame.substring(parts.start());
        return bare.length() <= width ? bare : label + brief(frame);
    }

    /** Such as {@code Accounts.orderHistory:33}. */
    static String brief(String frame) {
        Matcher parts = FRAME.matcher(frame);
        return parts.find() ? parts.group(1) + Objects.requireNonNullElse(parts.group(2), "") : frame;
    }

    /** A sentence with each frame in it {@link #brief}, so that none is broken across lines. */
    static String briefIn(String sentence) {
        return IN_SENTENCE.matcher(sentence).replaceAll(frame -> Matcher.quoteReplacement(brief(frame.group())));
    }

    /** For the last column of a table. */
    static Map<String, String> shortened(List<String> frames, int width) {
        return frames.stream().distinct().collect(toMap(frame -> frame, frame -> line("", frame, width)));
    }

    /** A stack, with libraries' frames folded. */
    static List<String> stack(List<String> frames, String indent, int width) {
        String at = "at ";
        return StackText.folded(frames).stream()
                .map(text ->
                        text.startsWith(at) ? line(indent + at, text.substring(at.length()), width) : indent + text)
                .toList();
    }
}
