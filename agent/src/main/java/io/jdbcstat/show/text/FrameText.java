package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Frames, abbreviated as far as their line demands. */
public final class FrameText {
    /** The class, the method, and the line's number if there is one. */
    private static final Pattern FRAME = Pattern.compile("([^(]+)(\\.[^.(]++)\\([^:]*+(:[0-9]+)?");

    private static final Pattern IN_SENTENCE =
            Pattern.compile("(?<![^ ])[^ (]++\\((?:[^ ():]++:[0-9]++|Unknown Source|Native Method)\\)");

    private FrameText() {}

    /** The label, and the frame whole; or else without its package; or else {@link #brief}. */
    static String line(ClassNames classes, String label, String frame, int width) {
        Matcher parts = FRAME.matcher(frame);
        if (label.length() + frame.length() <= width || !parts.lookingAt()) {
            return label + frame;
        }
        String bare = label + classes.shorten(parts.group(1)) + frame.substring(parts.end(1));
        return bare.length() <= width ? bare : label + brief(classes, frame);
    }

    /** The same for a frame that has no namesake to be told from. */
    public static String line(String label, String frame, int width) {
        return line(ClassNames.SIMPLE, label, frame, width);
    }

    /** Such as {@code Accounts.orderHistory:33}. */
    static String brief(ClassNames classes, String frame) {
        Matcher parts = FRAME.matcher(frame);
        return parts.lookingAt() ? classes.shorten(parts.group(1)) + methodAndLine(parts) : frame;
    }

    /** A sentence with each frame in it {@link #brief}, so that none is broken across lines. */
    static String briefIn(ClassNames classes, String sentence) {
        return IN_SENTENCE
                .matcher(sentence)
                .replaceAll(frame -> Matcher.quoteReplacement(brief(classes, frame.group())));
    }

    /** For the last column of a table. */
    static TextTable.Shortener shortener(ClassNames classes) {
        return (frames, width) ->
                frames.stream().distinct().collect(toMap(frame -> frame, frame -> line(classes, "", frame, width)));
    }

    /** A stack, with libraries' frames folded. */
    static List<String> stack(ClassNames classes, List<String> frames, String indent, int width) {
        String at = "at ";
        return StackText.folded(frames).stream()
                .map(text -> text.startsWith(at)
                        ? line(classes, indent + at, text.substring(at.length()), width)
                        : indent + text)
                .toList();
    }

    /** Every {@link #brief} form of a frame is an end of this. */
    static String briefWithPackage(String frame) {
        Matcher parts = FRAME.matcher(frame);
        return parts.lookingAt() ? parts.group(1) + methodAndLine(parts) : frame;
    }

    private static String methodAndLine(Matcher parts) {
        return parts.group(2) + Objects.requireNonNullElse(parts.group(3), "");
    }

    /** The text itself if it is no frame. */
    static String classOf(String frame) {
        Matcher parts = FRAME.matcher(frame);
        return parts.lookingAt() ? parts.group(1) : frame;
    }
}
