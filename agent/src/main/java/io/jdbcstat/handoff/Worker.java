package io.jdbcstat.handoff;

import java.lang.ref.WeakReference;

/** An application's thread, held weakly so that a dead one and its class loader can go. */
public final class Worker extends WeakReference<Thread> {
    public final boolean virtual;

    private final String firstName;

    public Worker(Thread thread) {
        super(thread);
        firstName = nameOf(thread);
        // Thread.isVirtual is newer than the JDK that we compile for.
        virtual = thread.getClass().getName().endsWith("VirtualThread");
    }

    public String name() {
        Thread thread = get();
        return thread == null ? firstName : nameOf(thread);
    }

    /** Virtual threads have no name unless they are given one. */
    private static String nameOf(Thread thread) {
        String name = thread.getName();
        return name.isEmpty() ? "#" + thread.getId() : name;
    }
}
