package io.jdbcstat.record.probe.entry;

import static io.jdbcstat.event.Endpoint.HTTP;

import io.jdbcstat.event.Endpoint;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds an endpoint from the parts of its name, without joining them for each request. The cache holds only strings, so
 * it pins no class loader. Threads share it without a lock: an entry is immutable, and one that is lost is made again.
 */
final class EndpointNames {
    private static final int SLOTS = 4096;

    /**
     * A framework's call of such a method does not run it. An {@code @Async} one begins its request on the thread that
     * it is handed to.
     */
    private static final Set<String> NOT_RUN_HERE =
            Set.of("org.springframework.scheduling.annotation.Async", "org.junit.Ignore");

    /** How Spring, Guice, Weld, WildFly and Quarkus end the name of a class that they generate from the application's. */
    private static final String[] GENERATED = {"$$", "$Proxy$", "_Subclass", "_ClientProxy"};

    /** @param prefix an HTTP verb, or else the kind */
    private record Entry(
            String prefix, String owner, @Nullable String member, Endpoint endpoint, boolean runsHere) {}

    private final BiFunction<String, String, Endpoint> byKindAndName;
    private final @Nullable Entry[] entries = new Entry[SLOTS];

    EndpointNames(BiFunction<String, String, Endpoint> byKindAndName) {
        this.byKindAndName = byKindAndName;
    }

    Endpoint ofRoute(@Nullable String verb, String route) {
        return find(HTTP, known(verb), route, null, null).endpoint;
    }

    Endpoint ofHandler(String verb, Object type, Object method) {
        return find(HTTP, known(verb), type, method).endpoint;
    }

    /** Null if this call of the method does not run it. */
    @Nullable
    Endpoint ofMethod(String kind, Object type, @Nullable Object method) {
        Entry entry = find(kind, kind, type, method);
        return entry.runsHere ? entry.endpoint : null;
    }

    private Entry find(String kind, String prefix, Object type, @Nullable Object method) {
        if (method instanceof Method declared) {
            Class<?> owner = (Class<?>) type;
            // A JDK proxy's name is a number that differs from run to run.
            owner = Proxy.class.isAssignableFrom(owner) ? declared.getDeclaringClass() : owner;
            return find(kind, prefix, owner.getName(), declared.getName(), declared);
        }
        return find(kind, prefix, type instanceof Class<?> c ? c.getName() : (String) type, (String) method, null);
    }

    private Entry find(String kind, String prefix, String owner, @Nullable String member, @Nullable Method declared) {
        // With and without the Method are two entries: only the first knows the annotations.
        int hash = (31 * prefix.hashCode() + owner.hashCode()) * 31 + Objects.hashCode(member);
        int slot = ((hash ^ hash >>> 12) << 2 | (declared == null ? 0 : 2)) & (SLOTS - 1);
        for (int at = slot; at <= slot + 1; at++) {
            Entry entry = entries[at];
            if (entry != null
                    && entry.owner.equals(owner)
                    && entry.prefix.equals(prefix)
                    && Objects.equals(entry.member, member)) {
                return entry;
            }
        }
        String name = member == null ? owner : withoutGeneratedPart(owner) + '#' + member;
        Endpoint endpoint = byKindAndName.apply(kind, kind.equals(HTTP) ? prefix + ' ' + name : name);
        Entry entry = new Entry(prefix, owner, member, endpoint, declared == null || runsHere(declared));
        entries[slot + 1] = entries[slot];
        entries[slot] = entry;
        return entry;
    }

    private static boolean runsHere(Method method) {
        return !saysNotHere(method.getAnnotations())
                && !saysNotHere(method.getDeclaringClass().getAnnotations());
    }

    private static boolean saysNotHere(Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            if (NOT_RUN_HERE.contains(annotation.annotationType().getName())) {
                return true;
            }
        }
        return false;
    }

    private static String withoutGeneratedPart(String className) {
        int end = className.length();
        for (String mark : GENERATED) {
            int at = className.indexOf(mark);
            end = at > 0 ? Math.min(end, at) : end;
        }
        return className.substring(0, end);
    }

    /** A client may send any word as its verb. */
    private static String known(@Nullable String verb) {
        return switch (verb == null ? "" : verb) {
            case "GET" -> "GET";
            case "HEAD" -> "HEAD";
            case "POST" -> "POST";
            case "PUT" -> "PUT";
            case "PATCH" -> "PATCH";
            case "DELETE" -> "DELETE";
            case "OPTIONS" -> "OPTIONS";
            default -> "OTHER";
        };
    }
}
