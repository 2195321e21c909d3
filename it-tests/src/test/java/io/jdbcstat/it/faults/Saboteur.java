package io.jdbcstat.it.faults;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** A test agent that plants faults in jdbcstat's own classes, which thus need no switches for tests. */
public final class Saboteur implements ClassFileTransformer {
    private static final String PREFIX = "io.jdbcstat.";

    /** System properties are all that the patched classes and this one have in common. */
    private static final String TRAPS = "saboteur.traps";

    private static final String CLOCK_OFFSET = "saboteur.clock";

    private static final Map<String, String> METHODS = new ConcurrentHashMap<>();
    private static final Map<String, Runnable> ACTIONS = new ConcurrentHashMap<>();
    private static final Set<String> PATCHED = ConcurrentHashMap.newKeySet();
    private static final Set<String> CLOCK_READERS = ConcurrentHashMap.newKeySet();
    private static Instrumentation instrumentation;
    private static volatile boolean shiftsClock;

    private Saboteur() {}

    public static void premain(String arguments, Instrumentation given) {
        instrumentation = given;
        System.getProperties().put(TRAPS, (Consumer<String>)
                type -> ACTIONS.getOrDefault(type, () -> {}).run());
        given.addTransformer(new Saboteur(), true);
    }

    /** From now on, runs the action on entry to the matching methods of a class, named without {@code io.jdbcstat}. */
    public static void before(String type, String methodPattern, Runnable action) {
        if (!tryBefore(type, methodPattern, action)) {
            throw new IllegalArgumentException(type + " has no method " + methodPattern);
        }
    }

    /** False if no method matches. */
    static boolean tryBefore(String type, String methodPattern, Runnable action) {
        try {
            METHODS.put(PREFIX + type, methodPattern);
            retransform(Class.forName(PREFIX + type, true, probe().getClass().getClassLoader()));
            ACTIONS.put(PREFIX + type, action);
            return PATCHED.contains(PREFIX + type);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    static void disarm() {
        ACTIONS.clear();
    }

    /** Blocks the aggregator, and returns once it is blocked. Counting the latch down lets it go on. */
    static CountDownLatch stallAggregator() throws InterruptedException {
        CountDownLatch stalled = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        before("aggregate.Aggregator", "doWork", () -> {
            stalled.countDown();
            try {
                resume.await();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        stalled.await();
        return resume;
    }

    /** Moves the wall clock, as the agent reads it, to this far from the truth. */
    static void shiftWallClock(Duration offset) {
        System.setProperty(CLOCK_OFFSET, Long.toString(offset.toMillis()));
        if (!shiftsClock) {
            shiftsClock = true;
            retransform(agentClasses().toArray(Class<?>[]::new));
        }
        if (CLOCK_READERS.isEmpty()) {
            throw new IllegalStateException("the agent reads the wall clock in some other way");
        }
    }

    /** Those that are loaded, without the libraries'. */
    static Stream<Class<?>> agentClasses() {
        return Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
                .filter(type ->
                        isAgents(type.getClassLoader(), type.getName()) && instrumentation.isModifiableClass(type));
    }

    /** {@code agent_errors}, without the aggregator's help. */
    static long agentErrors() {
        try {
            Object log = probe().getClass().getMethod("log").invoke(probe());
            return (Long) log.getClass().getMethod("errors").invoke(log);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Thread> agentThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("jdbcstat-"))
                .toList();
    }

    private static void retransform(Class<?>... types) {
        try {
            instrumentation.retransformClasses(types);
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object probe() {
        try {
            return Class.forName("java.sql.JdbcstatHooks").getField("PROBE").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isAgents(ClassLoader loader, String className) {
        return loader != null && "jdbcstat".equals(loader.getName()) && className.startsWith(PREFIX);
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String internalName, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        String type = internalName.replace('/', '.');
        if (!isAgents(loader, type) || !(shiftsClock || METHODS.containsKey(type))) {
            return null;
        }
        // Keeping the constant pool: JDK 17 garbles a record whose pool is reordered in a retransformation.
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        boolean trapped = !name.startsWith("<") && name.matches(METHODS.getOrDefault(type, ""));
                        return new Patch(super.visitMethod(access, name, descriptor, signature, thrown), type, trapped);
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static final class Patch extends MethodVisitor {
        private final String type;
        private final boolean trapped;

        Patch(MethodVisitor next, String type, boolean trapped) {
            super(Opcodes.ASM9, next);
            this.type = type;
            this.trapped = trapped;
        }

        @Override
        public void visitCode() {
            mv.visitCode();
            if (trapped) {
                PATCHED.add(type);
                mv.visitMethodInsn(
                        Opcodes.INVOKESTATIC, "java/lang/System", "getProperties", "()Ljava/util/Properties;", false);
                mv.visitLdcInsn(TRAPS);
                mv.visitMethodInsn(
                        Opcodes.INVOKEINTERFACE,
                        "java/util/Map",
                        "get",
                        "(Ljava/lang/Object;)Ljava/lang/Object;",
                        true);
                mv.visitLdcInsn(type);
                mv.visitMethodInsn(
                        Opcodes.INVOKEINTERFACE,
                        "java/util/function/Consumer",
                        "accept",
                        "(Ljava/lang/Object;)V",
                        true);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (shiftsClock && name.equals("currentTimeMillis")) {
                pushClockOffset();
                mv.visitInsn(Opcodes.LADD);
            } else if (shiftsClock && owner.equals("java/time/Instant") && name.equals("now")) {
                pushClockOffset();
                mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, "plusMillis", "(J)Ljava/time/Instant;", false);
            }
        }

        private void pushClockOffset() {
            CLOCK_READERS.add(type);
            mv.visitLdcInsn(CLOCK_OFFSET);
            mv.visitMethodInsn(
                    Opcodes.INVOKESTATIC, "java/lang/Long", "getLong", "(Ljava/lang/String;)Ljava/lang/Long;", false);
            mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
        }
    }
}
