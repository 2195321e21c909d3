package io.jdbcstat.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One copy of each frame and stack, within a budget. When that is spent, a new stack is cut to its first frame. */
public final class StackPool {
    private static final long MAX_BYTES = 3_000_000;
    private static final int ENTRY_BYTES = 80;

    private final Map<String, String> frames = new HashMap<>();
    private final Map<List<String>, List<String>> stacks = new HashMap<>();
    private long bytes;

    public List<String> intern(List<String> stack) {
        List<String> known = stacks.get(stack);
        if (known != null || stack.isEmpty()) {
            return known != null ? known : stack;
        }
        if (isFull()) {
            return List.of(frames.getOrDefault(stack.get(0), stack.get(0)));
        }
        String[] shared = new String[stack.size()];
        for (int i = 0; i < shared.length; i++) {
            shared[i] = frames.getOrDefault(stack.get(i), stack.get(i));
        }
        List<String> interned = List.of(shared);
        keep(interned);
        return interned;
    }

    /** Counts a stack that a row holds. */
    void keep(List<String> stack) {
        if (stacks.putIfAbsent(stack, stack) == null) {
            bytes += ENTRY_BYTES + (long) Integer.BYTES * stack.size();
            for (String frame : stack) {
                if (frames.putIfAbsent(frame, frame) == null) {
                    bytes += ENTRY_BYTES + frame.length();
                }
            }
        }
    }

    boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    void clear() {
        frames.clear();
        stacks.clear();
        bytes = 0;
    }

    long bytes() {
        return bytes;
    }
}
