package io.jdbcstat.sql;

import java.util.Arrays;

/**
 * Collects normalised tokens and lays them out. Spacing depends on the tokens alone, so every member of a group
 * reads the same. Tokens past the cut are counted but not kept.
 */
final class ShownText {
    static final String CUT_MARK = "... [cut]";

    /** Every token shows at least one character. */
    private static final int MAX_TOKENS = Normaliser.MAX_TEXT_CHARS + 1;

    private static final int INTS_PER_TOKEN = 3;
    private static final String OPERATOR_CHARS = "+-*/<>=~!@#%^&|";

    /** Keywords, apart from those in {@link Keywords}, whose bracket holds no function's arguments. */
    private static final String SPACED_WORDS = "as join exists any some over filter union intersect except minus key"
            + " conflict unique check lateral materialized only include sets table into options option apply top";

    /** The bracket after the name that follows one of these holds columns. */
    private static final String TABLE_WORDS = "into table references exists view as with recursive copy";

    private final String sql;
    private int[] tokens = new int[32 * INTS_PER_TOKEN];
    private int size;

    ShownText(String sql) {
        this.sql = sql;
    }

    void add(int token, int start, int end) {
        if (size < MAX_TOKENS) {
            int at = size * INTS_PER_TOKEN;
            if (at == tokens.length) {
                tokens = Arrays.copyOf(tokens, Math.min(2 * at, MAX_TOKENS * INTS_PER_TOKEN));
            }
            tokens[at] = token;
            tokens[at + 1] = start;
            tokens[at + 2] = end;
        }
        size++;
    }

    int size() {
        return size;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    String render() {
        StringBuilder text = new StringBuilder(Math.min(sql.length(), Normaliser.MAX_TEXT_CHARS) + 16);
        for (int i = 0; i < size && text.length() <= Normaliser.MAX_TEXT_CHARS; i++) {
            if (i > 0 && spaceBefore(i)) {
                text.append(' ');
            }
            append(text, i);
        }
        return cut(text, Normaliser.MAX_TEXT_CHARS);
    }

    /** At most {@code maxChars} of a text, the mark included, and no half of a surrogate pair. */
    static String cut(StringBuilder text, int maxChars) {
        if (text.length() > maxChars) {
            int cut = maxChars - CUT_MARK.length();
            text.setLength(Character.isHighSurrogate(text.charAt(cut - 1)) ? cut - 1 : cut);
            text.append(CUT_MARK);
        }
        return text.toString();
    }

    private void append(StringBuilder text, int i) {
        int start = start(i);
        int end = start + Math.min(end(i) - start, Normaliser.MAX_TEXT_CHARS + 1 - text.length());
        switch (token(i)) {
            case Token.WORD -> {
                for (int at = start; at < end; at++) {
                    text.append(Words.lowerCase(sql.charAt(at)));
                }
            }
            case Token.QUOTED_NAME, Token.NUMBER -> text.append(sql, start, end);
            case Token.VALUE -> text.append('?');
            case Token.ELLIPSIS -> text.append("...");
            case Token.DOUBLE_COLON -> text.append("::");
            case Token.DOUBLE_QUESTION_MARK -> text.append("??");
            case Token.HINT_OPEN -> text.append("/*+");
            case Token.CODE_OPEN -> text.append("/*!");
            case Token.COMMENT_CLOSE -> text.append("*/");
            default -> text.append((char) token(i));
        }
    }

    private boolean spaceBefore(int i) {
        int left = token(i - 1);
        int right = token(i);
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
        return token == Token.VALUE || token == Token.NUMBER || Token.closesBracket(token) || isName(i);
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
        return Keywords.role(Words.value(sql, start(i), end(i)));
    }

    private boolean isWord(int i, String words) {
        return token(i) == Token.WORD && Words.listed(words, sql, start(i), end(i));
    }

    private int token(int i) {
        return i < 0 || i >= Math.min(size, MAX_TOKENS) ? Token.END : tokens[i * INTS_PER_TOKEN];
    }

    private int start(int i) {
        return tokens[i * INTS_PER_TOKEN + 1];
    }

    private int end(int i) {
        return tokens[i * INTS_PER_TOKEN + 2];
    }
}
