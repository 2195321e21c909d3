package io.jdbcstat.record.instrument.task;

import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Applies patches to one class file. A patch adds no branch and no variable, so the stack map stays as it is, and Byte
 * Buddy need not be loaded at start-up.
 */
final class Patcher extends ClassVisitor {
    static final String BRIDGE = "java/util/concurrent/JdbcstatTasks";

    private static final int MAX_OPERANDS = 2;

    private final List<Patch> patches;
    private final List<Patch> applied;

    private Patcher(ClassWriter writer, List<Patch> patches, List<Patch> applied) {
        super(Opcodes.ASM9, writer);
        this.patches = patches;
        this.applied = applied;
    }

    /** @param applied gets those that found their place */
    static byte[] patch(byte[] classFile, List<Patch> patches, List<Patch> applied) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Patcher(writer, patches, applied), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (Patch patch : patches) {
            if ((access & Opcodes.ACC_STATIC) == 0 && (name + descriptor).startsWith(patch.method())) {
                code = new PatchedMethod(code, patch);
            }
        }
        return code;
    }

    private final class PatchedMethod extends MethodVisitor {
        private final Patch patch;
        private boolean called;

        PatchedMethod(MethodVisitor next, Patch patch) {
            super(Opcodes.ASM9, next);
            this.patch = patch;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            insertIf(patch.place() == Patch.Place.ENTRY);
        }

        @Override
        public void visitInsn(int opcode) {
            insertIf(patch.place() == Patch.Place.EACH_RETURN && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean matches = patch.call().equals(owner + '.' + name);
            insertIf(matches && patch.place() == Patch.Place.BEFORE_EACH_CALL);
            boolean here = matches && !called;
            called |= here;
            // The JVM does not verify the JDK's classes, so a patch that takes the top of the stack must be sure of it.
            boolean fits = !patch.operands().isEmpty() || descriptor.contains("Ljava/lang/Runnable;)");
            insertIf(here && fits && patch.place() == Patch.Place.BEFORE_FIRST_CALL);
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            insertIf(here && patch.place() == Patch.Place.AFTER_FIRST_CALL);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + MAX_OPERANDS, maxLocals);
        }

        private void insertIf(boolean wanted) {
            if (!wanted) {
                return;
            }
            for (int operand : patch.operands()) {
                if (operand == Patch.COPY_OF_TOP) {
                    super.visitInsn(Opcodes.DUP);
                } else {
                    super.visitVarInsn(Opcodes.ALOAD, operand);
                }
            }
            String bridge = patch.bridge();
            int open = bridge.indexOf('(');
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC, BRIDGE, bridge.substring(0, open), bridge.substring(open), false);
            applied.add(patch);
        }
    }
}
