package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.advice.entry.Read;
import io.jdbcstat.record.instrument.Inliner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Gives the entry points of one class their advice. */
final class EntryWeaver {
    private final Map<EntryPoint.Action, Advice> advice = new ConcurrentHashMap<>();

    /** @param rows by each method's name and descriptor */
    byte[] weave(byte[] original, Map<String, EntryPoint> rows) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        Inliner inliner = new Inliner(reader.getClassName(), original);
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] exceptions) {
                MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
                EntryPoint row = rows.get(name + descriptor);
                if (row == null) {
                    return next;
                }
                MethodDescription method = new AdvisedMethod(inliner.describe(access, name, descriptor), row);
                return inliner.inline(adviceOf(row.action()), method, next);
            }
        };
        reader.accept(visitor, 0);
        return writer.toByteArray();
    }

    /** Two threads may both parse one; that is cheaper than a lock among class loaders' locks. */
    private Advice adviceOf(EntryPoint.Action action) {
        Advice parsed = advice.get(action);
        if (parsed == null) {
            try {
                Advice.WithCustomMapping reads = Advice.withCustomMapping().bind(new Reads());
                Class<?> entry = Class.forName(action.entryClass);
                parsed = action.exitClass.equals(action.entryClass)
                        ? reads.to(entry)
                        : reads.to(entry, Class.forName(action.exitClass));
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
            advice.put(action, parsed);
        }
        return parsed;
    }

    /** Carries the row through Byte Buddy to {@link FactMapping}, so that each advice is parsed once for all rows. */
    private static final class AdvisedMethod extends MethodDescription.Latent {
        final EntryPoint row;

        AdvisedMethod(MethodDescription method, EntryPoint row) {
            super(
                    method.getDeclaringType().asErasure(),
                    method.getName(),
                    method.getModifiers(),
                    List.of(),
                    method.getReturnType(),
                    new ParameterDescription.Token.TypeList(
                            method.getParameters().asTypeList()),
                    List.of(),
                    List.of(),
                    null,
                    null);
            this.row = row;
        }
    }

    private static final class Reads implements Advice.OffsetMapping.Factory<Read> {
        @Override
        public Class<Read> getAnnotationType() {
            return Read.class;
        }

        @Override
        public Advice.OffsetMapping make(
                ParameterDescription.InDefinedShape parameter,
                AnnotationDescription.Loadable<Read> annotation,
                AdviceType adviceType) {
            return new FactMapping(annotation.load().value(), parameter.getType());
        }
    }

    private record FactMapping(Read.Fact fact, TypeDescription.Generic type) implements Advice.OffsetMapping {
        @Override
        public Target resolve(
                TypeDescription owner,
                MethodDescription method,
                Assigner assigner,
                Advice.ArgumentHandler arguments,
                Sort sort) {
            Expression expression = ((AdvisedMethod) method).row.facts().get(fact);
            return expression == null
                    ? new Target.ForDefaultValue.ReadOnly(type)
                    : new Target.ForStackManipulation(new ExpressionCode(expression, method, arguments));
        }
    }
}
