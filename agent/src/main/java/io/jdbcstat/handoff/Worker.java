package io.jdbcstat.handoff;

import java.lang.ref.WeakReference;

/** An application's thread, held weakly so that a dead one and its class loader can go. */
public class Worker extends WeakReference<Thread> {
    public final boolean virtual;

    private final String firstName;
    private final long id;

    public Worker(Thread thread) {
        super(thread);
        firstName = thread.getName();
        id = thread.getId();
        // Thread.isVirtual is newer than the JDK that we compile for.
        virtual = thread.getClass().getName().endsWith("VirtualThread");
    }

    /** Virtual threads have no name unless they are given one. */
    public final String name() {
        Thread thread = get();
        String name = thread == null ? firstName : thread.getName();
        return name.isEmpty() ? "#" + id : name;
    }
}
