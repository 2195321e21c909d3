package io.jdbcstat.event;

import io.jdbcstat.sql.Dialect;
import org.jspecify.annotations.Nullable;

/** Where a connection leads, and as whom. Equal databases have the same key. */
public final class Database extends Subject {
    public static final Database UNKNOWN = new Database("unknown", null, Dialect.UNKNOWN);

    private static final int MAX_USER_CHARS = 128;

    public final String label;
    public final @Nullable String user;
    public final Dialect dialect;

    public Database(String label, @Nullable String user, Dialect dialect) {
        super(Keys.ofNames(label, cut(user)));
        this.label = label;
        this.user = cut(user);
        this.dialect = dialect;
    }

    private static @Nullable String cut(@Nullable String user) {
        return user == null || user.length() <= MAX_USER_CHARS ? user : user.substring(0, MAX_USER_CHARS);
    }
}
