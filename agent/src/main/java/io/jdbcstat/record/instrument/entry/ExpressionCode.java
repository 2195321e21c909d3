package io.jdbcstat.record.instrument.entry;

import java.util.Objects;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The byte code of an {@link Expression} in one method. It has no branch, and so needs no stack map frame. */
final class ExpressionCode extends StackManipulation.AbstractBase {
    private final Expression expression;
    private final MethodDescription method;
    private final Advice.ArgumentHandler arguments;

    ExpressionCode(Expression expression, MethodDescription method, Advice.ArgumentHandler arguments) {
        this.expression = expression;
        this.method = method;
        this.arguments = arguments;
    }

    @Override
    public Size apply(MethodVisitor code, Implementation.Context context) {
        for (Expression.Step step : expression.steps()) {
            write(code, step);
        }
        // No step adds more than one value to the stack.
        return new Size(1, expression.steps().size());
    }

    private void write(MethodVisitor code, Expression.Step step) {
        switch (step.operation()) {
            case SELF -> load(code, 0);
            case ARGUMENT ->
                load(code, method.getParameters().get((Integer) operandOf(step)).getOffset());
            case CONSTANT -> code.visitLdcInsn(operandOf(step));
            case ADVISED_CLASS -> {
                if (method.isStatic()) {
                    code.visitLdcInsn(method.getDeclaringType().getTypeName());
                } else {
                    load(code, 0);
                    code.visitMethodInsn(
                            Opcodes.INVOKEVIRTUAL, Expression.OBJECT, "getClass", "()Ljava/lang/Class;", false);
                }
            }
            case ADVISED_METHOD -> code.visitLdcInsn(method.getName());
            case CAST -> code.visitTypeInsn(Opcodes.CHECKCAST, step.owner());
            case INSTANCE_OF -> code.visitTypeInsn(Opcodes.INSTANCEOF, step.owner());
            case NOT -> {
                code.visitInsn(Opcodes.ICONST_1);
                code.visitInsn(Opcodes.IXOR);
            }
            case OR -> code.visitInsn(Opcodes.IOR);
            case FIELD -> read(code, Opcodes.GETFIELD, step);
            case STATIC_FIELD -> read(code, Opcodes.GETSTATIC, step);
            case CALL -> call(code, Opcodes.INVOKEVIRTUAL, step, false);
            case CALL_INTERFACE -> call(code, Opcodes.INVOKEINTERFACE, step, true);
            case CALL_STATIC_OF_INTERFACE -> call(code, Opcodes.INVOKESTATIC, step, true);
        }
    }

    private void load(MethodVisitor code, int offset) {
        code.visitVarInsn(Opcodes.ALOAD, arguments.argument(offset));
    }

    private static void call(MethodVisitor code, int opcode, Expression.Step step, boolean ofInterface) {
        String descriptor = "(" + step.parameters() + ")" + Expression.descriptorOf(step.result());
        code.visitMethodInsn(opcode, step.owner(), (String) operandOf(step), descriptor, ofInterface);
    }

    private static void read(MethodVisitor code, int opcode, Expression.Step step) {
        code.visitFieldInsn(opcode, step.owner(), (String) operandOf(step), Expression.descriptorOf(step.result()));
    }

    private static Object operandOf(Expression.Step step) {
        return Objects.requireNonNull(step.operand());
    }
}
