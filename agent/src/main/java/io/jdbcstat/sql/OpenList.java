package io.jdbcstat.sql;

import org.jspecify.annotations.Nullable;

/**
 * A list whose end has not been read yet, and which may turn out to fold.
 *
 * <p>Each item is hashed apart from what precedes it, so two items are compared by their hashes and no token is
 * kept. Equal neighbours are counted as a run, since only the end of the list tells whether the count matters:
 * it does in {@code (1, 2, qty)} and does not in {@code (1, 2, 3)}.
 */
final class OpenList {
    static final int NONE = 0;
    /** The items of IN or ARRAY. */
    static final int ITEMS = 1;
    /** The rows after VALUES, which no bracket encloses. */
    static final int ROWS = 2;
    /** The fields of a row or tuple. */
    static final int FIELDS = 3;

    /** Lists inside this many others do not fold, which bounds the memory of a thread. */
    static final int MAX_LEVEL = 16;

    // What the current item looks like so far.
    private static final int EMPTY = 0;
    private static final int PLAIN_VALUE = 1;
    private static final int TYPE_NAME = 2;
    private static final int TYPED_VALUE = 3;
    private static final int CAST_WORD = 4;
    private static final int TUPLE_WORD = 5;
    private static final int TUPLE = 6;
    private static final int EXPRESSION = 7;

    final @Nullable OpenList outer;
    /** Kept for reuse. */
    @Nullable
    OpenList inner;

    /** Brackets open within the current item, apart from those of inner lists. */
    int brackets;

    private byte kind;
    private byte shape;
    private boolean severalRuns;
    private long hashBeforeRun;
    private long runItem;
    private int runLength;
    private int listMark;
    private int firstItemEndMark;
    private int itemMark;

    OpenList(@Nullable OpenList outer) {
        this.outer = outer;
    }

    void open(int kind, Output out) {
        this.kind = (byte) kind;
        shape = EMPTY;
        brackets = 0;
        severalRuns = false;
        runLength = 0;
        listMark = out.mark();
        itemMark = listMark;
        hashBeforeRun = out.hash;
        out.hash = Hashing.SEED;
    }

    /** Whether this token is past the end of a list that has no closing bracket. */
    boolean endsBefore(int token, int role) {
        if (kind != ROWS || brackets > 0) {
            return false;
        }
        return switch (shape) {
            // H2 has VALUES 1, 2; but in MySQL's coalesce(VALUES(a), 1) the value is no row.
            case EMPTY ->
                token == Token.VALUE ? runLength > 0 && runItem != plainItem() : token != '(' && role != Keywords.ROW;
            case TUPLE_WORD -> token != '(';
            default -> token != ',';
        };
    }

    /** Takes a token of the current item, and returns the kind of the inner list that it opens. */
    int accept(int token, int role) {
        int before = shape;
        shape = (byte) nextShape(token, role);
        if (shape != TUPLE || before == TUPLE || kind == FIELDS) {
            return NONE;
        }
        return token == '[' ? ITEMS : FIELDS;
    }

    void nextItem(Output out) {
        endItem(out);
        itemMark = out.mark();
        out.show(',');
        out.hash = Hashing.SEED;
        shape = EMPTY;
    }

    boolean expectsItem() {
        return shape == EMPTY && kind != ROWS;
    }

    /** The same as that many values, each with a comma after it, when no text is wanted. */
    void addPlainItems(int count, Output out) {
        shape = PLAIN_VALUE;
        out.hash = plainItem();
        nextItem(out);
        runLength += count - 1;
    }

    void close(Output out) {
        endItem(out);
        if (!severalRuns && shape == PLAIN_VALUE && kind != ROWS) {
            out.rewind(listMark);
            out.show(Token.ELLIPSIS);
            out.hash = Hashing.mix(hashBeforeRun, Hashing.symbol(Token.ELLIPSIS));
            return;
        }
        if (!severalRuns && shape == TYPED_VALUE && kind == ITEMS) {
            out.rewind(firstItemEndMark);
            runLength = 1;
        }
        out.hash = Hashing.mix(hashWithRun(), Hashing.symbol(Token.END));
    }

    private void endItem(Output out) {
        if (runLength == 0) {
            firstItemEndMark = out.mark();
        } else if (out.hash != runItem) {
            hashBeforeRun = hashWithRun();
            severalRuns = true;
        } else {
            if (kind == ROWS || (kind == ITEMS && shape == TUPLE)) {
                out.rewind(itemMark);
            } else {
                runLength++;
            }
            return;
        }
        runItem = out.hash;
        runLength = 1;
    }

    private static long plainItem() {
        return Hashing.mix(Hashing.SEED, Hashing.symbol(Token.VALUE));
    }

    private long hashWithRun() {
        return Hashing.mix(Hashing.mix(hashBeforeRun, runLength), runItem);
    }

    /** A typed value is {@code DATE ?}, {@code INTERVAL ? DAY}, <code>{d ?}</code>, {@code ?::t} or a CAST of one. */
    private int nextShape(int token, int role) {
        return switch (shape) {
            case EMPTY -> firstShape(token, role);
            case PLAIN_VALUE, TUPLE -> token == Token.DOUBLE_COLON ? TYPED_VALUE : EXPRESSION;
            case TYPE_NAME ->
                token == Token.VALUE ? TYPED_VALUE : token == '.' || namesType(token, role) ? TYPE_NAME : EXPRESSION;
            case TYPED_VALUE -> continuesType(token, role) ? TYPED_VALUE : EXPRESSION;
            case CAST_WORD -> token == '(' ? TYPE_NAME : EXPRESSION;
            case TUPLE_WORD -> token == '(' || token == '[' ? TUPLE : EXPRESSION;
            default -> EXPRESSION;
        };
    }

    private static int firstShape(int token, int role) {
        if (token == Token.VALUE) {
            return PLAIN_VALUE;
        }
        if (token == '(' || token == '[') {
            return TUPLE;
        }
        if (role == Keywords.ROW || role == Keywords.ARRAY) {
            return TUPLE_WORD;
        }
        if (role == Keywords.CAST) {
            return CAST_WORD;
        }
        return token == '{' || namesType(token, role) ? TYPE_NAME : EXPRESSION;
    }

    private static boolean namesType(int token, int role) {
        return token == Token.QUOTED_NAME
                || (token == Token.WORD
                        && (role == Keywords.NONE
                                || role == Keywords.TYPE_PREFIX
                                || role == Keywords.UNRESERVED_PREFIX));
    }

    private static boolean continuesType(int token, int role) {
        return switch (token) {
            case Token.WORD -> !Keywords.continuesExpression(role);
            case Token.QUOTED_NAME, Token.VALUE, Token.DOUBLE_COLON, '.', ',', '(', ')', '[', ']', '}' -> true;
            default -> false;
        };
    }
}
