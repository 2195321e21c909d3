package io.jdbcstat.record.probe.connection;

import io.jdbcstat.stack.Wrappers;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of each class of connection or wrapper. It is stored with the class, and goes when that does. */
public final class ConnectionClasses extends ClassValue<ConnectionClasses.Traits> {
    private static final List<String> EMBEDDED_ENGINES =
            List.of("org.h2.jdbc", "org.hsqldb.jdbc", "org.apache.derby.impl.jdbc");

    /** Of a router's many connections, these fields lead to the one in use. */
    private static final List<String> ROUTE_FIELDS = List.of("currentConnection", "pluginService", "thisAsProxy");

    /** Physical connections whose fields lead back up to their routers. */
    static final List<String> MYSQL_CONNECTIONS =
            List.of("com.mysql.cj.jdbc.ConnectionImpl", "com.mysql.jdbc.ConnectionImpl");

    /** Of one class. */
    public static final class Traits {
        final boolean embedded;
        final boolean connection;
        final boolean router;

        /** Listed as one, or seen to delegate. */
        volatile boolean wrapper;

        private volatile Field @Nullable [] delegates;

        Traits(boolean embedded, boolean connection, boolean router, boolean wrapper) {
            this.router = router;
            this.embedded = embedded;
            this.connection = connection;
            this.wrapper = wrapper;
        }

        /** The fields that may lead to a wrapped connection. Reading them, unlike {@code unwrap}, runs no code. */
        Field[] delegates(Class<?> type) {
            Field[] known = delegates;
            if (known == null) {
                known = findDelegates(type, router);
                delegates = known;
            }
            return known;
        }
    }

    private final List<String> wrappers = new ArrayList<>(Wrappers.POOLS);

    public ConnectionClasses(List<String> moreWrappers) {
        wrappers.addAll(Wrappers.LAYERS);
        wrappers.addAll(moreWrappers);
    }

    @Override
    protected Traits computeValue(Class<?> type) {
        String name = type.getName();
        return new Traits(
                Wrappers.startsWithAny(name, EMBEDDED_ENGINES),
                Connection.class.isAssignableFrom(type),
                Wrappers.startsWithAny(name, Wrappers.ROUTERS),
                Wrappers.startsWithAny(name, wrappers));
    }

    private static Field[] findDelegates(Class<?> type, boolean router) {
        List<Field> found = new ArrayList<>();
        try {
            for (Class<?> owner = type;
                    owner != null && !MYSQL_CONNECTIONS.contains(owner.getName());
                    owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    Class<?> held = field.getType();
                    boolean direct = Connection.class.isAssignableFrom(held);
                    boolean indirect = InvocationHandler.class.isAssignableFrom(held)
                            || held.getName().endsWith("Connection")
                            // Oracle's generated proxies.
                            || (held == Object.class && field.getName().equals("delegate"));
                    boolean leads = router ? ROUTE_FIELDS.contains(field.getName()) : direct || indirect;
                    if (leads && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                        found.add(direct ? 0 : found.size(), field);
                    }
                }
            }
        } catch (LinkageError optionalTypeMissing) {
            // The fields found so far will have to do.
        }
        return found.toArray(new Field[0]);
    }
}
