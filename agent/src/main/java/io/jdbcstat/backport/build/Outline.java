package io.jdbcstat.backport.build;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** What a class file declares, and what its code needs of other classes. */
final class Outline extends ClassVisitor {
    /** @param member a name and a descriptor; empty if only the class is needed */
    record Use(String owner, String member) {}

    final List<String> parents = new ArrayList<>();
    final Set<String> members = new HashSet<>();
    final Set<Use> uses = new HashSet<>();

    Outline(byte[] classFile) {
        super(Opcodes.ASM9);
        ClassReader reader = new ClassReader(classFile);
        if (reader.getSuperName() != null) {
            parents.add(reader.getSuperName());
        }
        parents.addAll(List.of(reader.getInterfaces()));
        parents.forEach(parent -> use(parent, ""));
        reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    private void use(String owner, String member) {
        if (!owner.startsWith("[")) {
            uses.add(new Use(owner, member));
        }
    }

    private void useConstant(Object constant) {
        if (constant instanceof Handle handle) {
            use(handle.getOwner(), handle.getName() + handle.getDesc());
        } else if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
            use(type.getInternalName(), "");
        }
    }

    @Override
    public @Nullable FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
        members.add(name + descriptor);
        return null;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        members.add(name + descriptor);
        return new Code();
    }

    private final class Code extends MethodVisitor {
        Code() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean takesAnything = owner.equals("java/lang/invoke/MethodHandle") && name.matches("invoke(Exact)?");
            use(owner, takesAnything ? "" : name + descriptor);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            use(owner, name + descriptor);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            use(type, "");
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
            if (type != null) {
                use(type, "");
            }
        }

        @Override
        public void visitLdcInsn(Object value) {
            useConstant(value);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            useConstant(bootstrap);
            List.of(arguments).forEach(Outline.this::useConstant);
        }
    }
}
