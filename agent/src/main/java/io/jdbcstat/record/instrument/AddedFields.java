package io.jdbcstat.record.instrument;

import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Gives a class the fields of its role, and the interface that reads them. */
final class AddedFields {
    static final String CONNECTION = "Ljava/sql/Connection;";

    private static final int FIELD = Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;

    /** Mocking and mapping libraries pass over bridges. */
    private static final int ACCESSOR = Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE;

    private AddedFields() {}

    static @Nullable Class<?> interfaceOf(Role role) {
        if (role == Role.CONNECTION) {
            return ConnectionFields.class;
        }
        return role == Role.STATEMENT ? StatementFields.class : role == Role.RESULT_SET ? ResultFields.class : null;
    }

    /** One for each setter of the role's interface. {@code delegate} names a wrapper's own field, if it has one. */
    static void write(ClassVisitor target, String owner, Role role, @Nullable String delegate) {
        Class<?> fields = interfaceOf(role);
        Map<String, String> descriptors = new TreeMap<>();
        for (Method method : fields == null ? new Method[0] : fields.getDeclaredMethods()) {
            if (method.getParameterCount() == 1) {
                descriptors.put(method.getName(), Type.getDescriptor(method.getParameterTypes()[0]));
            }
        }
        for (Map.Entry<String, String> field : descriptors.entrySet()) {
            write(target, owner, field.getKey(), field.getValue());
        }
        if (role == Role.CONNECTION) {
            writeDelegateGetter(target, owner, delegate);
        }
    }

    private static void writeDelegateGetter(ClassVisitor target, String owner, @Nullable String field) {
        MethodVisitor getter = target.visitMethod(ACCESSOR, "jdbcstat$delegate", "()Ljava/lang/Object;", null, null);
        getter.visitCode();
        if (field == null) {
            getter.visitInsn(Opcodes.ACONST_NULL);
        } else {
            getter.visitVarInsn(Opcodes.ALOAD, 0);
            getter.visitFieldInsn(Opcodes.GETFIELD, owner, field, CONNECTION);
        }
        getter.visitInsn(Opcodes.ARETURN);
        getter.visitMaxs(1, 1);
        getter.visitEnd();
    }

    private static void write(ClassVisitor target, String owner, String name, String descriptor) {
        Type type = Type.getType(descriptor);
        target.visitField(FIELD, name, descriptor, null, null).visitEnd();

        MethodVisitor getter = target.visitMethod(ACCESSOR, name, "()" + descriptor, null, null);
        getter.visitCode();
        getter.visitVarInsn(Opcodes.ALOAD, 0);
        getter.visitFieldInsn(Opcodes.GETFIELD, owner, name, descriptor);
        getter.visitInsn(type.getOpcode(Opcodes.IRETURN));
        getter.visitMaxs(1, 1);
        getter.visitEnd();

        MethodVisitor setter = target.visitMethod(ACCESSOR, name, "(" + descriptor + ")V", null, null);
        setter.visitCode();
        setter.visitVarInsn(Opcodes.ALOAD, 0);
        setter.visitVarInsn(type.getOpcode(Opcodes.ILOAD), 1);
        setter.visitFieldInsn(Opcodes.PUTFIELD, owner, name, descriptor);
        setter.visitInsn(Opcodes.RETURN);
        setter.visitMaxs(2, 2);
        setter.visitEnd();
    }
}
