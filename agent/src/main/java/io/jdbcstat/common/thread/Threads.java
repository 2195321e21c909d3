package io.jdbcstat.common.thread;

import io.jdbcstat.common.log.Log;
import java.util.concurrent.locks.LockSupport;

/** Makes threads that share nothing with the application's: no group, thread-locals, class loader or handler. */
public final class Threads {
    private static final long PAUSE_NANOS = 100_000_000;

    private Threads() {}

    public static Thread daemon(String name, Runnable task) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread thread = new Thread(root, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        // The application's default handler may well end the process.
        thread.setUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread dead, Throwable failure) {}
        });
        return thread;
    }

    /** A daemon that runs its task again whenever that throws. */
    public static Thread persistent(String name, Runnable task, Log log) {
        return daemon(name, new Runnable() {
            @Override
            public void run() {
                Throwable fault = null;
                while (true) {
                    try {
                        if (fault != null) {
                            Thread.interrupted();
                            LockSupport.parkNanos(PAUSE_NANOS);
                            log.error(name, fault);
                        }
                        task.run();
                        return;
                    } catch (Throwable thrown) {
                        // Nothing else here: in a full heap, even the first use of a string constant throws.
                        fault = thrown;
                    }
                }
            }
        });
    }
}
