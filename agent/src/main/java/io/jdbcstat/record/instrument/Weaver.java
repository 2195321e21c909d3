package io.jdbcstat.record.instrument;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Gives one JDBC class its advice and its fields. */
final class Weaver {
    private final Map<Hook, Advice> advice = new ConcurrentHashMap<>();

    /** Null if there was nothing to do. */
    byte @Nullable [] weave(byte[] original, Plan plan) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        Visitor visitor = new Visitor(writer, plan, reader.getClassName(), original);
        reader.accept(visitor, 0);
        return visitor.changed ? writer.toByteArray() : null;
    }

    /** Two threads may both parse one; that is cheaper than a lock among class loaders' locks. */
    Advice adviceOf(Hook hook) {
        Advice parsed = advice.get(hook);
        if (parsed == null) {
            try {
                parsed = Advice.to(Class.forName(hook.adviceClass));
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
            advice.put(hook, parsed);
        }
        return parsed;
    }

    private final class Visitor extends ClassVisitor {
        private final Plan plan;
        private final String owner;
        private final Inliner inliner;
        private boolean changed;
        private @Nullable String delegate;

        Visitor(ClassVisitor next, Plan plan, String owner, byte[] classFile) {
            super(Opcodes.ASM9, next);
            this.plan = plan;
            this.owner = owner;
            this.inliner = new Inliner(owner, classFile);
        }

        @Override
        public void visit(
                int version,
                int access,
                String name,
                @Nullable String signature,
                String superName,
                String[] interfaces) {
            List<String> all = new ArrayList<>(Arrays.asList(interfaces));
            StringBuilder generic = new StringBuilder(signature == null ? "" : signature);
            for (Role role : plan.newFields()) {
                Class<?> added = AddedFields.interfaceOf(role);
                if (added != null) {
                    all.add(Type.getInternalName(added));
                    generic.append(Type.getDescriptor(added));
                    changed = true;
                }
            }
            super.visit(
                    version,
                    access,
                    name,
                    signature == null ? null : generic.toString(),
                    superName,
                    all.toArray(new String[0]));
        }

        @Override
        public FieldVisitor visitField(
                int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
            if (plan.pool() && (access & Opcodes.ACC_STATIC) == 0 && descriptor.equals(AddedFields.CONNECTION)) {
                delegate = name;
            }
            return super.visitField(access, name, descriptor, signature, value);
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            Hook hook = plan.hookFor(access, name, descriptor);
            if (hook == null) {
                return next;
            }
            changed = true;
            return inliner.inline(adviceOf(hook), inliner.describe(access, name, descriptor), next);
        }

        @Override
        public void visitEnd() {
            for (Role role : plan.newFields()) {
                AddedFields.write(cv, owner, role, delegate);
            }
            super.visitEnd();
        }
    }
}
