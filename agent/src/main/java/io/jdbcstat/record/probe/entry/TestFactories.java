package io.jdbcstat.record.probe.entry;

import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the {@code @TestFactory} method above a dynamic test, through the public API of the JUnit Platform. */
final class TestFactories {
    private static final String ENGINE = "org.junit.platform.engine.";

    record Factory(String className, String methodName) {}

    private TestFactories() {}

    /** The outermost method among the test's ancestors: a dynamic container in between may name any source. */
    static @Nullable Factory of(Object descriptor) throws ReflectiveOperationException {
        ClassLoader loader = descriptor.getClass().getClassLoader();
        Class<?> descriptors = Class.forName(ENGINE + "TestDescriptor", false, loader);
        Class<?> methodSources = Class.forName(ENGINE + "support.descriptor.MethodSource", false, loader);
        Method parent = descriptors.getMethod("getParent");
        Method source = descriptors.getMethod("getSource");
        Object outermost = null;
        for (Object node = descriptor; node != null; node = ask(parent, node)) {
            Object found = ask(source, node);
            outermost = methodSources.isInstance(found) ? found : outermost;
        }
        if (outermost == null) {
            return null;
        }
        String className = (String) methodSources.getMethod("getClassName").invoke(outermost);
        String methodName = (String) methodSources.getMethod("getMethodName").invoke(outermost);
        return new Factory(className, methodName);
    }

    private static @Nullable Object ask(Method optional, Object node) throws ReflectiveOperationException {
        return ((Optional<?>) optional.invoke(node)).orElse(null);
    }
}
