package io.jdbcstat.sql;

import org.jspecify.annotations.Nullable;

/** Passes tokens on to the output, and keeps the stack of lists that are open around them. */
final class ListFolder {
    private final Output out;
    private final OpenList outermost = new OpenList(null);
    private int level;

    ListFolder(Output out) {
        this.out = out;
        outermost.inner = new OpenList(outermost); // VALUES and its rows: the usual case allocates nothing
    }

    void reset() {
        level = 0;
    }

    /** Adds a token, after which a list of the kind {@code opens} starts. */
    void add(int token, int role, long value, int opens, Lexer lexer) {
        OpenList list = innermost();
        while (list != null && list.endsBefore(token, role)) {
            list = close(list);
        }
        int opening = opens;
        if (list != null) {
            if (list.brackets == 0 && token == ',') {
                list.nextItem(out);
                return;
            }
            if (list.brackets == 0 && Token.closesBracket(token)) {
                close(list);
                out.add(token, value, lexer);
                return;
            }
            int inner = list.accept(token, role);
            opening = opens == OpenList.NONE ? inner : opens;
        }
        out.add(token, value, lexer);
        if (opening != OpenList.NONE && level < OpenList.MAX_LEVEL) {
            open(list, opening);
        } else if (list != null) {
            list.brackets += Token.opensBracket(token) ? 1 : Token.closesBracket(token) ? -1 : 0;
        }
    }

    /** Ends the lists that the statement left open. */
    void closeAll() {
        OpenList list = innermost();
        while (list != null) {
            list = close(list);
        }
    }

    /** Found by walking, since a field that pointed to it would cost a GC barrier for every row. */
    @Nullable
    OpenList innermost() {
        OpenList list = level == 0 ? null : outermost;
        for (int i = 1; i < level && list != null; i++) {
            list = list.inner;
        }
        return list;
    }

    private void open(@Nullable OpenList outer, int kind) {
        OpenList list = outermost;
        if (outer != null) {
            if (outer.inner == null) {
                outer.inner = new OpenList(outer);
            }
            list = outer.inner;
        }
        list.open(kind, out);
        level++;
    }

    private @Nullable OpenList close(OpenList list) {
        list.close(out);
        level--;
        return list.outer;
    }
}
