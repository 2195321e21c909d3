package io.jdbcstat.common.settings;

/** {@code %p} in a path, which gives each of several JVMs a file of its own. {@code %%p} is a plain {@code %p}. */
public final class ProcessId {
    private static final String MARK = "%p";

    private ProcessId() {}

    static String expand(String path) {
        // Asking for the id loads several classes, which most starts can do without.
        return path.contains(MARK)
                ? expand(path, Long.toString(ProcessHandle.current().pid()))
                : path;
    }

    /** The path as the process with this id would read it. */
    public static String expand(String path, String pid) {
        StringBuilder expanded = new StringBuilder();
        int from = 0;
        for (int at = path.indexOf(MARK); at >= 0; at = path.indexOf(MARK, from)) {
            boolean escaped = at > from && path.charAt(at - 1) == '%';
            expanded.append(path, from, at).append(escaped ? "p" : pid);
            from = at + MARK.length();
        }
        return expanded.append(path, from, path.length()).toString();
    }

    /** The setting that names exactly this path. */
    public static String escape(String path) {
        return path.replace(MARK, "%" + MARK);
    }
}
