package io.jdbcstat.record.instrument;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Set;

/** Names to look for in class files. It turns most others away by their length and two of their bytes. */
public final class NameSet {
    private static final int BITS = 4096;

    private final Set<String> names;
    private final long[] marks = new long[BITS / Long.SIZE];

    public NameSet(Collection<String> names) {
        this.names = Set.copyOf(names);
        for (String name : names) {
            byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
            int mark = markOf(bytes, 0, bytes.length);
            marks[mark >>> 6] |= 1L << mark;
        }
    }

    boolean contains(byte[] bytes, int start, int length) {
        if (length == 0) {
            return false;
        }
        int mark = markOf(bytes, start, length);
        return (marks[mark >>> 6] & 1L << mark) != 0
                && names.contains(new String(bytes, start, length, StandardCharsets.UTF_8));
    }

    private static int markOf(byte[] bytes, int start, int length) {
        return ((length * 31 + bytes[start + length / 2]) * 31 + bytes[start + length * 7 / 8]) & (BITS - 1);
    }
}
