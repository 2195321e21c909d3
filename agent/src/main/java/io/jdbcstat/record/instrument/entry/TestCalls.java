package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.NameSet;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stack.TestCode;
import io.jdbcstat.stack.Wrappers;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassTooLargeException;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodTooLargeException;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Makes a test's class announce each call that it is about to make. A stack cannot tell whether a loop is the test's or
 * the application's; with this, each turn of a test's loop is judged by itself.
 */
final class TestCalls {
    private static final NameSet NO_METHODS = new NameSet(List.of());
    private static final NameSet TEST_ANNOTATIONS = new NameSet(List.of(
            "Lorg/junit/Test;",
            "Lorg/junit/jupiter/api/Test;",
            "Lorg/junit/jupiter/api/RepeatedTest;",
            "Lorg/junit/jupiter/api/TestFactory;",
            "Lorg/junit/jupiter/params/ParameterizedTest;",
            "Lorg/testng/annotations/Test;",
            "Lnet/jqwik/api/Property;",
            "Lnet/jqwik/api/Example;",
            "Lio/cucumber/java/en/Given;",
            "Lio/cucumber/java/en/When;",
            "Lio/cucumber/java/en/Then;"));

    private static final List<String> FRAMEWORKS =
            List.of("junit/framework/", "org/junit/", "org/testng/", "org/spockframework/", "$spock_", "io/kotest/");

    /** Where Maven and sbt, Gradle, and IntelliJ put the classes of tests. */
    private static final List<String> FOLDERS = List.of("/test-classes/", "/test/", "Test/", "/testFixtures/");

    /** They send no SQL. A stub that the application calls inside its own loop mostly calls nothing else. */
    private static final List<String> HARMLESS = List.of("java/", "kotlin/", "org/mockito/", "io/mockk/");

    private TestCalls() {}

    static boolean isTestClass(String className, ClassOutline outline, @Nullable ProtectionDomain domain) {
        if (outline.hasMethodAmong(NO_METHODS, TEST_ANNOTATIONS)) {
            return true;
        }
        if (!TestCode.isNamedLikeOne(className)
                || isStub(className, outline)
                || Frames.isLibrary(className.replace('/', '.'))) {
            return false;
        }
        for (String framework : FRAMEWORKS) {
            if (outline.mentions(framework)) {
                return true;
            }
        }
        return isInTestFolder(domain);
    }

    private static boolean isInTestFolder(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL location = source == null ? null : source.getLocation();
        for (String folder : FOLDERS) {
            if (location != null && location.getPath().endsWith(folder)) {
                return true;
            }
        }
        return false;
    }

    /** A class inside a test mostly stands in for one of the application's, unless it is a block of Groovy or Kotlin. */
    private static boolean isStub(String className, ClassOutline outline) {
        return className.contains("$")
                && !outline.superName().startsWith("groovy/")
                && !outline.superName().startsWith("kotlin/");
    }

    /** A class of its own, since it loads Byte Buddy. */
    static final class Weaver {
        private Weaver() {}

        static byte[] announced(byte[] original) {
            ClassReader reader = new ClassReader(original);
            ClassWriter writer = new ClassWriter(reader, 0);
            ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public MethodVisitor visitMethod(
                        int access,
                        String name,
                        String descriptor,
                        @Nullable String signature,
                        String @Nullable [] exceptions) {
                    return new Announcer(super.visitMethod(access, name, descriptor, signature, exceptions));
                }
            };
            reader.accept(visitor, 0);
            try {
                return writer.toByteArray();
            } catch (MethodTooLargeException | ClassTooLargeException full) {
                return original;
            }
        }
    }

    /** The added calls leave the stack as it was, so the method's frames stay valid. */
    private static final class Announcer extends MethodVisitor {
        private static final String HOOKS = EntryHooks.class.getName().replace('.', '/');
        private static final String TASK = "Ljava/lang/Runnable;";

        Announcer(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean ofInterface) {
            if (!Wrappers.startsWithAny(owner, HARMLESS)
                    || (owner.startsWith("java/sql/") && name.startsWith("exec"))) {
                announce();
            } else if (owner.equals("java/lang/Thread")
                    && name.equals("<init>")
                    && descriptor.equals("(" + TASK + ")V")) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "testMakesThread", "(" + TASK + ")" + TASK, false);
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, ofInterface);
        }

        /** Groovy makes its calls so. */
        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (!Wrappers.startsWithAny(bootstrap.getOwner(), HARMLESS)) {
                announce();
            }
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        private void announce() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "testCalls", "()V", false);
        }
    }
}
