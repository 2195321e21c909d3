package io.jdbcstat.record.probe.state;

import io.jdbcstat.hook.StandIn;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The slow way to our fields, for classes that were loaded before an attach or whose serial form must not change. */
public final class StandIns {
    private final WeakIdentityMap<StandIn> map = new WeakIdentityMap<>(1 << 15);

    /** Until then a look-up need not hash its object. */
    private volatile boolean used;

    /** Null for what is no JDBC object, and for a reflective proxy, which no advice will ever see. */
    public @Nullable StandIn of(@Nullable Object jdbcObject, boolean create) {
        if (jdbcObject == null) {
            return null;
        }
        StandIn known = used ? map.get(jdbcObject) : null;
        if (known != null || !create || jdbcObject instanceof Proxy) {
            return known;
        }
        if (!(jdbcObject instanceof ResultSet || jdbcObject instanceof Statement || jdbcObject instanceof Connection)) {
            return null;
        }
        if (!used) {
            used = true;
        }
        return map.putIfAbsent(jdbcObject, new StandIn());
    }

    public void forget(Object closed) {
        if (used) {
            map.remove(closed);
        }
    }

    public void purge() {
        if (used) {
            map.purgeSome();
        }
    }
}
