package io.jdbcstat.show.text;

import static io.jdbcstat.stack.Frames.isLibrary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A stack with the application's frames in full, and each run of libraries' frames on one line. */
public final class StackText {
    private static final int PACKAGES_NAMED = 3;

    private StackText() {}

    /** Innermost first, as the frames are. The lines are not indented. */
    public static List<String> folded(List<String> frames) {
        List<String> lines = new ArrayList<>();
        for (int start = 0, end; start < frames.size(); start = end) {
            end = start + 1;
            while (end < frames.size() && isLibrary(frames.get(start)) && isLibrary(frames.get(end))) {
                end++;
            }
            lines.add(end - start == 1 ? "at " + frames.get(start) : fold(frames.subList(start, end)));
        }
        return lines;
    }

    private static String fold(List<String> frames) {
        List<String> packages = frames.stream().map(StackText::owner).distinct().toList();
        return "... " + frames.size() + " frames of "
                + String.join(", ", packages.subList(0, Math.min(PACKAGES_NAMED, packages.size())))
                + (packages.size() > PACKAGES_NAMED ? " and others" : "");
    }

    /** Such as {@code org.hibernate}. */
    private static String owner(String frame) {
        if (frame.matches("(java|jdk|sun)\\..*")) {
            return "the JDK";
        }
        String owner = Arrays.stream(frame.split("\\.", 3)).limit(2).collect(Collectors.joining("."));
        return owner.contains("$") ? "proxies" : owner;
    }
}
