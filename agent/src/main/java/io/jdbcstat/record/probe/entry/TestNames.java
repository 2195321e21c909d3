package io.jdbcstat.record.probe.entry;

import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names the tests of the JUnit Platform and of Kotest, through their public APIs. */
final class TestNames {
    private static final String ENGINE = "org.junit.platform.engine.";
    private static final String SOURCES = ENGINE + "support.descriptor.";
    private static final String STEP = " / ";

    /** @param owner a class, or a file of scenarios */
    record Name(String owner, String member) {}

    private TestNames() {}

    /** The descriptor's unique id if it is a test, and null if it only holds others. */
    static @Nullable String idOfTest(Object descriptor) throws ReflectiveOperationException {
        Class<?> descriptors = descriptors(descriptor);
        return (Boolean) descriptors.getMethod("isTest").invoke(descriptor)
                ? descriptors.getMethod("getUniqueId").invoke(descriptor).toString()
                : null;
    }

    /**
     * The outermost method among the test and its ancestors, since what a method generates may name any source. With no
     * method, it is the nearest class or file, and the names below that.
     */
    static Name ofDescriptor(Object descriptor) throws ReflectiveOperationException {
        Class<?> descriptors = descriptors(descriptor);
        Method parent = descriptors.getMethod("getParent");
        Method source = descriptors.getMethod("getSource");
        Method displayName = descriptors.getMethod("getDisplayName");
        Name ofMethod = null;
        String owner = null;
        String path = "";
        for (Object node = descriptor; node != null; node = ask(parent, node)) {
            Object found = ask(source, node);
            if (found != null && found.getClass().getName().equals(SOURCES + "MethodSource")) {
                ofMethod = new Name((String) call(found, "getClassName"), (String) call(found, "getMethodName"));
            }
            String own = found == null ? null : ownerOf(found);
            owner = owner == null ? own : owner;
            if (path.isEmpty() || owner == null || owner.equals(own)) {
                path = displayName.invoke(node) + (path.isEmpty() ? "" : STEP + path);
            }
        }
        return ofMethod != null ? ofMethod : new Name(owner == null ? "" : owner, path);
    }

    /** Never a path that differs between machines. */
    private static @Nullable String ownerOf(Object source) throws ReflectiveOperationException {
        return switch (source.getClass().getName()) {
            case SOURCES + "ClassSource" -> (String) call(source, "getClassName");
            case SOURCES + "ClasspathResourceSource" -> (String) call(source, "getClasspathResourceName");
            case SOURCES + "FileSource" -> {
                String uri = call(source, "getUri").toString();
                yield uri.substring(uri.lastIndexOf('/') + 1);
            }
            default -> null;
        };
    }

    static Name ofKotestCase(Object testCase) throws ReflectiveOperationException {
        String path = "";
        for (Object node = testCase;
                node != null;
                node = node.getClass().getMethod("getParent").invoke(node)) {
            path = call(call(call(node, "getDescriptor"), "getId"), "getValue") + (path.isEmpty() ? "" : STEP + path);
        }
        return new Name(call(testCase, "getSpec").getClass().getName(), path);
    }

    private static Class<?> descriptors(Object descriptor) throws ClassNotFoundException {
        return Class.forName(
                ENGINE + "TestDescriptor", false, descriptor.getClass().getClassLoader());
    }

    private static Object call(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }

    private static @Nullable Object ask(Method optional, Object node) throws ReflectiveOperationException {
        return ((Optional<?>) optional.invoke(node)).orElse(null);
    }
}
