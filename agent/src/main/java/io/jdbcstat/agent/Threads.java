package io.jdbcstat.agent;

/** Makes threads that share nothing with the application's: no group, thread-locals, class loader or handler. */
final class Threads {
    private Threads() {}

    static Thread daemon(String name, Runnable task) {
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
}
