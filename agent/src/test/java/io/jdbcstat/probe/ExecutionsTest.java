package io.jdbcstat.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

class ExecutionsTest {
    /** HotSpot's FreqInlineSize. */
    private static final int LARGEST_INLINED = 325;

    @Test
    void longWayIsTooLongToBeInlinedIntoTheDriver() throws IOException {
        Map<String, Integer> sizes = methodSizes(Executions.class);
        assertThat(sizes.get("start")).isGreaterThan(LARGEST_INLINED);
        assertThat(sizes.get("finish")).isGreaterThan(LARGEST_INLINED);
    }

    @Test
    void shortcutIsShortEnough() throws IOException {
        assertThat(methodSizes(Shortcut.class).get("enter")).isLessThanOrEqualTo(LARGEST_INLINED);
    }

    private static Map<String, Integer> methodSizes(Class<?> measured) throws IOException {
        Map<String, Integer> sizes = new HashMap<>();
        ClassVisitor measure = new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitMaxs(int stack, int locals) {
                        Label end = new Label();
                        visitLabel(end);
                        sizes.put(name, end.getOffset());
                    }
                };
            }
        };
        try (InputStream in = measured.getResourceAsStream(measured.getSimpleName() + ".class")) {
            new ClassReader(in).accept(measure, 0);
        }
        return sizes;
    }
}
