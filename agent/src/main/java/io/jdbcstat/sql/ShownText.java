package io.jdbcstat.sql;

import java.util.ArrayList;
import java.util.List;

/**
 * Lays normalised tokens out. Spacing depends on the tokens alone, so every member of a group reads the same. Of a text
 * that is too long, the select lists are cut first, and then the end.
 */
public final class ShownText {
    static final String CUT_MARK = "... [cut]";

    /** A select list keeps this much even if the end of the text then has to go. */
    private static final int MIN_LIST_CHARS = 64;

    private static final String OPERATOR_CHARS = "+-*/<>=~!@#%^&|";

    /** Keywords, apart from those in {@link Keywords}, whose bracket holds no function's arguments. */
    private static final String SPACED_WORDS = "as join exists any some over filter union intersect except minus key"
            + " conflict unique check lateral materialized only include sets table into options option apply top";

    /** The bracket after the name that follows one of these holds columns. */
    private static final String TABLE_WORDS = "into table references exists view as with recursive copy";

    private final ShownTokens tokens;
    private final String sql;

    ShownText(ShownTokens tokens) {
        this.tokens = tokens;
        sql = tokens.sql;
    }

    String render() {
        StringBuilder text = new StringBuilder(Math.min(sql.length(), Normaliser.MAX_TEXT_CHARS) + 16);
        append(text, 0, tokens.size(), Normaliser.MAX_TEXT_CHARS);
        return text.length() <= Normaliser.MAX_TEXT_CHARS ? text.toString() : withShorterLists();
    }

    private String withShorterLists() {
        List<Integer> listLengths = new ArrayList<>();
        int room = Normaliser.MAX_TEXT_CHARS;
        StringBuilder text = new StringBuilder();
        for (int i = 0; token(i) != Token.END && room > 0; i = stretchEnd(i)) {
            text.setLength(0);
            append(text, i, stretchEnd(i), Normaliser.MAX_TEXT_CHARS);
            if (tokens.isInSelectList(i)) {
                listLengths.add(text.length() + (tokens.isLastKept(stretchEnd(i) - 1) ? CUT_MARK.length() + 1 : 0));
            } else {
                room -= text.length();
            }
        }
        int listChars = Math.max(MIN_LIST_CHARS, evenShare(listLengths, room));
        text.setLength(0);
        for (int i = 0; token(i) != Token.END && text.length() <= Normaliser.MAX_TEXT_CHARS; i = stretchEnd(i)) {
            int end = stretchEnd(i);
            if (tokens.isInSelectList(i) && (token(end) != Token.END || tokens.isLastKept(end - 1))) {
                appendList(text, i, end, listChars);
            } else {
                append(text, i, end, Normaliser.MAX_TEXT_CHARS);
            }
        }
        return cut(text, Normaliser.MAX_TEXT_CHARS);
    }

    /** The end of a select list, or of what stands between two. */
    private int stretchEnd(int start) {
        int end = start;
        while (token(end) != Token.END && tokens.isInSelectList(end) == tokens.isInSelectList(start)) {
            end++;
        }
        return end;
    }

    /** The most that each list may take, where short ones leave their room to the others. */
    private static int evenShare(List<Integer> lengths, int room) {
        lengths.sort(null);
        int left = room;
        for (int i = 0; i < lengths.size(); i++) {
            if (lengths.get(i) > left / (lengths.size() - i)) {
                return left / (lengths.size() - i);
            }
            left -= lengths.get(i);
        }
        return room;
    }

    /** Cuts between two columns, so that no bracket or quote is left open before FROM. */
    private void appendList(StringBuilder text, int from, int to, int maxChars) {
        int limit = text.length() + maxChars;
        int cut = text.length();
        for (int i = from; i < to && text.length() <= limit; i++) {
            append(text, i, i + 1, limit);
            if (tokens.partsColumns(i) && text.length() < limit - CUT_MARK.length()) {
                cut = text.length();
            }
        }
        if (text.length() > limit || tokens.isLastKept(to - 1)) {
            text.setLength(cut);
            text.append(' ').append(CUT_MARK);
        }
    }

    /** Stops once the text is longer than the limit. */
    private void append(StringBuilder text, int from, int to, int limit) {
        for (int i = from; i < to && token(i) != Token.END && text.length() <= limit; i++) {
            if (i > 0 && spaceBefore(i)) {
                text.append(' ');
            }
            appendToken(text, i, limit + 1);
        }
    }

    /** At most {@code maxChars} of a text, the mark included, and no half of a surrogate pair. */
    public static String cut(StringBuilder text, int maxChars) {
        if (text.length() > maxChars) {
            int cut = maxChars - CUT_MARK.length();
            text.setLength(Character.isHighSurrogate(text.charAt(cut - 1)) ? cut - 1 : cut);
            text.append(CUT_MARK);
        }
        return text.toString();
    }

    private void appendToken(StringBuilder text, int i, int limit) {
        int start = start(i);
        int end = start + Math.min(end(i) - start, limit - text.length());
        switch (token(i)) {
            case Token.WORD -> {
                for (int at = start; at < end; at++) {
                    text.append(Words.lowerCase(sql.charAt(at)));
                }
            }
            case Token.QUOTED_NAME -> appendQuoted(text, start, end(i), limit);
            case Token.NUMBER -> text.append(sql, start, end);
            case Token.VALUE, Token.GENERATED -> text.append('?');
            case Token.ELLIPSIS -> text.append("...");
            case Token.DOUBLE_COLON -> text.append("::");
            case Token.DOUBLE_QUESTION_MARK -> text.append("??");
            case Token.HINT_OPEN -> text.append("/*+");
            case Token.CODE_OPEN -> text.append("/*!");
            case Token.COMMENT_CLOSE -> text.append("*/");
            default -> text.append((char) token(i));
        }
    }

    private void appendQuoted(StringBuilder text, int open, int end, int limit) {
        for (int at = open; at < end && text.length() < limit; ) {
            long part = GeneratedNames.next(sql, open + 1, at, end);
            int plainEnd = part == GeneratedNames.NONE ? end : GeneratedNames.start(part);
            text.append(sql, at, Math.min(plainEnd, at + limit - text.length()));
            text.append(part == GeneratedNames.NONE ? "" : "?");
            at = part == GeneratedNames.NONE ? end : GeneratedNames.end(part);
        }
    }

    private boolean spaceBefore(int i) {
        int left = token(i - 1);
        int right = token(i);
        if ((left == Token.GENERATED && right == Token.WORD) || (left == Token.WORD && right == Token.GENERATED)) {
            return end(i - 1) != start(i);
        }
        if (Token.opensBracket(left) || Token.closesBracket(right) || right == ',' || right == ';') {
            return false;
        }
        if (left == ',' || left == ';') {
            return true;
        }
        if (left == ':' || right == ':') {
            return right == ':' && token(i + 1) == '=';
        }
        if (left == '.' || right == '.' || left == Token.DOUBLE_COLON || right == Token.DOUBLE_COLON) {
            return false;
        }
        if (isOperator(left)) {
            return isOperator(right) ? !continuesOperator(i) : !isUnary(i - 1);
        }
        if (right == '(') {
            return !isName(i - 1) || namesTable(i - 1);
        }
        return right != '[' || !endsOperand(i - 1);
    }

    /** Whether an operator character is part of the same operator as the one before it. */
    private boolean continuesOperator(int i) {
        int left = token(i - 1);
        int right = token(i);
        if (right == '-' || right == '+') {
            int next = token(i + 1);
            // PostgreSQL has <->, <+>, @-@, #-, ?- and -|-.
            return (left != '-' && (next == '>' || next == '@'))
                    || (right == '-' && (left == '#' || left == Token.DOUBLE_QUESTION_MARK))
                    || (right == '-' && left == '|' && token(i - 2) == '-');
        }
        if (right == '~' || right == '!') {
            return left == '!' || left == '~';
        }
        boolean commentSign = left == '/' ? right == '*' || right == '/' : left == '*' && right == '/';
        return !commentSign;
    }

    private boolean isUnary(int i) {
        int token = token(i);
        if (token != '-' && token != '+' && token != '~' && token != '!') {
            return false;
        }
        return isOperator(token(i - 1)) ? !continuesOperator(i) : !endsOperand(i - 1);
    }

    private static boolean isOperator(int token) {
        return token == Token.DOUBLE_QUESTION_MARK || OPERATOR_CHARS.indexOf(token) >= 0;
    }

    private boolean endsOperand(int i) {
        int token = token(i);
        if (token == Token.WORD && !isName(i)) {
            return Keywords.mayBeName(role(i)) && !isWord(i, "with");
        }
        boolean value = token == Token.VALUE || token == Token.GENERATED || token == Token.NUMBER;
        return value || Token.closesBracket(token) || isName(i);
    }

    private boolean isName(int i) {
        if (token(i) != Token.WORD || token(i - 1) == '.') {
            return token(i) == Token.WORD || token(i) == Token.QUOTED_NAME;
        }
        return switch (role(i)) {
            case Keywords.NONE -> !isWord(i, SPACED_WORDS);
            case Keywords.ARRAY, Keywords.ROW, Keywords.CAST, Keywords.SENSITIVE -> true;
            default -> isWord(i, "if mod first next start range zone");
        };
    }

    private boolean namesTable(int last) {
        int first = last;
        while (token(first - 1) == '.') {
            first -= 2;
        }
        // In CAST(x AS varchar(10)) the name after AS is a type's.
        return isWord(first - 1, TABLE_WORDS) && !(isWord(first - 1, "as") && token(first - 2) != ')');
    }

    private int role(int i) {
        return Keywords.role(Keywords.entry(Words.value(sql, start(i), end(i))));
    }

    private boolean isWord(int i, String words) {
        return token(i) == Token.WORD && Words.listed(words, sql, start(i), end(i));
    }

    private int token(int i) {
        return tokens.token(i);
    }

    private int start(int i) {
        return tokens.start(i);
    }

    private int end(int i) {
        return tokens.end(i);
    }
}
