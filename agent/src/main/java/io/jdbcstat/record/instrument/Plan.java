package io.jdbcstat.record.instrument;

import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do to one class.
 *
 * @param pool it belongs to a known pool, of which only borrowing and giving back are advised
 * @param withOwnSql name and descriptor of further methods, of any visibility, in which the driver runs its own SQL
 */
record Plan(String className, Set<Role> roles, Set<Role> newFields, boolean pool, Set<String> withOwnSql) {
    @Nullable
    Hook hookFor(int access, String name, String descriptor) {
        if ((access & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.NATIVE)) != 0 || name.startsWith("<")) {
            return null;
        }
        if (pool && takesBack(name, descriptor)) {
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

    private boolean takesBack(String name, String descriptor) {
        boolean close = name.equals("close");
        if (close && !descriptor.equals("()V")) {
            return false;
        }
        return name.equals(PoolReturns.methodOf(className))
                || (close && roles.contains(Role.CONNECTION) && PoolReturns.returnsAtClose(className));
    }
}
