package io.jdbcstat.instrument;

import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do to one class.
 *
 * @param pool it belongs to a known pool, of which only borrowing and giving back are advised
 * @param withOwnSql name and descriptor of further methods, of any visibility, in which the driver runs its own SQL
 */
record Plan(Set<Role> roles, Set<Role> newFields, boolean pool, Set<String> withOwnSql) {
    /** Tomcat's pool wraps connections in reflective proxies, so this is the only place to see one come back. */
    static final String TOMCAT_POOL = "org.apache.tomcat.jdbc.pool.ConnectionPool";

    @Nullable
    Hook hookFor(int access, String name, String descriptor) {
        if ((access & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.NATIVE)) != 0 || name.startsWith("<")) {
            return null;
        }
        if (pool
                && (name.equals("returnConnection")
                        ? roles.isEmpty()
                        : roles.contains(Role.CONNECTION) && name.equals("close") && descriptor.equals("()V"))) {
            return Hook.RELEASE;
        }
        for (Role role : roles) {
            Hook hook = Modifier.isPublic(access) && (!pool || role == Role.DATA_SOURCE)
                    ? Hook.of(role, name, descriptor)
                    : null;
            if (hook != null) {
                return hook;
            }
        }
        return !withOwnSql.isEmpty() && withOwnSql.contains(name + descriptor) ? Hook.DRIVER_CALL : null;
    }
}
