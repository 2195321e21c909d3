package io.jdbcstat.bench.forked;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.load.Client;
import io.jdbcstat.load.Mode;
import io.jdbcstat.load.Script;
import io.jdbcstat.load.Workload;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Counts what the built agent does for each execution. As an agent ahead of jdbcstat, it adds a count to each call that
 * is a {@link Step}; as a program, it runs executions and prints a line for each rate and step.
 */
public final class StepCounter implements ClassFileTransformer {
    private StepCounter() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        Steps.take();
        instrumentation.addTransformer(new StepCounter());
    }

    /** Arguments: URL, mode, accounts, executions, then the rates. */
    public static void main(String[] arguments) throws SQLException {
        Workload workload =
                new Workload(Script.SELECT_ONLY, Mode.valueOf(arguments[1]), 1, Integer.parseInt(arguments[2]));
        try (Client client = new Client(DriverManager.getConnection(arguments[0]), workload)) {
            // The first execution also builds the normalised text.
            client.transact();
            for (String rate : List.of(arguments).subList(4, arguments.length)) {
                AgentBean.await().set("SampleRate", rate);
                count(client, Integer.parseInt(arguments[3]));
            }
        }
    }

    private static void count(Client client, int executions) throws SQLException {
        List<IntSummaryStatistics> steps =
                Stream.of(Step.values()).map(step -> new IntSummaryStatistics()).toList();
        Steps.take();
        for (int i = 0; i < executions; i++) {
            client.transact();
            int[] counts = Steps.take();
            for (int kind = 0; kind < steps.size(); kind++) {
                steps.get(kind).accept(counts[kind]);
            }
        }
        steps.forEach(
                step -> Figure.print(Map.of(Figure.MEAN, step.getAverage(), Figure.MOST, (double) step.getMax())));
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            String name,
            @Nullable Class<?> redefined,
            ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || !"jdbcstat".equals(loader.getName()) || !name.startsWith("io/jdbcstat/")) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(bytes).accept(new CountingClass(writer, name), 0);
        return writer.toByteArray();
    }

    private static final class CountingClass extends ClassVisitor {
        private final String caller;

        CountingClass(ClassVisitor next, String caller) {
            super(Opcodes.ASM9, next);
            this.caller = caller;
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, signature, thrown)) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String method, String descriptor, boolean itf) {
                    Step step = Step.of(caller, name, owner, method);
                    if (step != null) {
                        super.visitLdcInsn(List.of(Step.values()).indexOf(step));
                        super.visitMethodInsn(
                                Opcodes.INVOKESTATIC, Type.getInternalName(Steps.class), "note", "(I)V", false);
                    }
                    super.visitMethodInsn(opcode, owner, method, descriptor, itf);
                }
            };
        }
    }
}
