package io.jdbcstat.common.text;

import java.util.HexFormat;

/** Makes users' text safe for a terminal or a log: whatever could act, rather than show, is spelled out. */
public final class PlainText {
    private static final String ELLIPSIS = "...";

    private PlainText() {}

    /** The text on one line, with controls, escapes, direction marks and line breaks written as Java would. */
    public static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            if (!acts(codePoint)) {
                safe.appendCodePoint(codePoint);
            } else if (codePoint == '\n' || codePoint == '\r' || codePoint == '\t') {
                safe.append(codePoint == '\n' ? "\\n" : codePoint == '\r' ? "\\r" : "\\t");
            } else {
                for (char unit : Character.toChars(codePoint)) {
                    safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
        }
        // Whatever is spelled out grows. Sharing the rest keeps a table of long statements from copying them all.
        return safe.length() == text.length() ? text : safe.toString();
    }

    /** {@link #line(String)}, cut with an ellipsis to at most so many terminal columns. */
    public static String line(String text, int columns) {
        String safe = line(text);
        if (width(safe) <= columns) {
            return safe;
        }
        String mark = columns > ELLIPSIS.length() ? ELLIPSIS : "";
        int end = 0;
        for (int room = columns - mark.length(); end < safe.length(); end = safe.offsetByCodePoints(end, 1)) {
            room -= width(safe.codePointAt(end));
            if (room < 0) {
                break;
            }
        }
        return safe.substring(0, end) + mark;
    }

    /** The terminal columns that a safe line takes. */
    public static int width(String line) {
        int width = 0;
        for (int at = 0; at < line.length(); at = line.offsetByCodePoints(at, 1)) {
            width += width(line.codePointAt(at));
        }
        return width;
    }

    public static boolean acts(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }

    /** The JDK has no East Asian width, so these are the main wide blocks: Hangul, CJK, full-width forms, emoji. */
    private static int width(int c) {
        if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean wide = (c >= 0x1100 && c <= 0x115f)
                || (c >= 0x2e80 && c <= 0xa4cf)
                || (c >= 0xac00 && c <= 0xd7a3)
                || (c >= 0xf900 && c <= 0xfaff)
                || (c >= 0xff01 && c <= 0xff60)
                || (c >= 0x1f300 && c <= 0x1faff)
                || (c >= 0x20000 && c <= 0x3fffd);
        return wide ? 2 : 1;
    }
}
