package io.jdbcstat.sql.display;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * A normalised text as words and signs, with its brackets paired. Such a text has no strings or comments and its
 * keywords are in lower case, so no dialect is needed. A qualifier, such as {@code o.} in {@code o.id}, is one token.
 */
final class Tokens {
    /** Brackets inside this many others are left unpaired, which bounds the recursion of their readers. */
    private static final int MAX_DEPTH = 24;

    private final String text;
    private final List<String> words = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>();
    private final int[] after;

    Tokens(String text) {
        this.text = text;
        for (int at = 0; at < text.length(); ) {
            int end = at + 1;
            if (text.charAt(at) != ' ') {
                end = tokenEnd(at);
                words.add(text.substring(at, end));
                starts.add(at);
            }
            at = end;
        }
        after = pairBrackets();
    }

    int size() {
        return words.size();
    }

    /** The token, or "" outside the text. */
    String get(int i) {
        return i < 0 || i >= size() ? "" : words.get(i);
    }

    boolean is(int i, String word) {
        return get(i).equals(word) && !isQualifier(i - 1);
    }

    boolean is(int i, Set<String> anyOf) {
        return anyOf.contains(get(i)) && !isQualifier(i - 1);
    }

    boolean isName(int i) {
        return !get(i).isEmpty() && isNamePart(get(i).charAt(0)) && !get(i).equals("?");
    }

    boolean isQualifier(int i) {
        return get(i).endsWith(".") && isName(i);
    }

    /** The name that this token and the qualifiers after it lead to; this token if it is no qualifier. */
    int afterQualifiers(int i) {
        int name = i;
        while (isQualifier(name)) {
            name++;
        }
        return name;
    }

    boolean hasSpaceBefore(int i) {
        return i > 0 && text.charAt(starts.get(i) - 1) == ' ';
    }

    /** The token after this one or, if it opens a bracket, after the one that closes it. */
    int after(int i) {
        return after[i];
    }

    boolean opensBracket(int i) {
        return i < size() && after[i] > i + 1;
    }

    /** The end of what stands in the bracket that this token opens. A cut text may lack the closing one. */
    int contentsEnd(int i) {
        return is(after[i] - 1, ")") ? after[i] - 1 : after[i];
    }

    /** The characters that these tokens take on one line. */
    int width(int from, int to) {
        return from >= to ? 0 : starts.get(to - 1) + words.get(to - 1).length() - starts.get(from);
    }

    private int tokenEnd(int start) {
        if (text.startsWith("...", start)) {
            return start + 3;
        }
        if (text.startsWith("/*+", start)) {
            int close = text.indexOf("*/", start);
            return close < 0 ? text.length() : close + 2;
        }
        int at = start;
        while (at < text.length() && isNamePart(text.charAt(at))) {
            char c = text.charAt(at);
            if (c == '"' || c == '`' || c == '[') {
                int close = text.indexOf(c == '[' ? ']' : c, at + 1);
                at = close < 0 ? text.length() : close + 1;
            } else {
                at++;
            }
        }
        boolean qualifies = text.startsWith(".", at) && !text.startsWith("..", at);
        return at == start || qualifies ? at + 1 : at;
    }

    private static boolean isNamePart(char c) {
        return c >= 0x80 || Character.isLetterOrDigit(c) || "_$#@?\"`[".indexOf(c) >= 0;
    }

    private int[] pairBrackets() {
        int[] ends = new int[size()];
        Arrays.setAll(ends, i -> i + 1);
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < size(); i++) {
            if (get(i).equals("(")) {
                open.push(i);
                ends[i] = open.size() <= MAX_DEPTH ? size() : i + 1;
            } else if (get(i).equals(")") && !open.isEmpty()) {
                int opening = open.pop();
                ends[opening] = Math.min(ends[opening], i + 1);
            }
        }
        return ends;
    }
}
