package io.jdbcstat.record.instrument;

import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;

/**
 * Inlines Byte Buddy advice into the methods of one class, for a plain class visitor. {@code AgentBuilder} would double
 * the start-up cost, and warns about {@code Unsafe} on JDK 24 and later.
 */
public final class Inliner {
    private final TypeDescription type;
    private final Implementation.Context context;

    public Inliner(String internalName, byte[] classFile) {
        ClassFileVersion version = ClassFileVersion.ofClassFile(classFile);
        Implementation.Context.FrameGeneration frames = version.isAtLeast(ClassFileVersion.JAVA_V6)
                ? Implementation.Context.FrameGeneration.GENERATE
                : Implementation.Context.FrameGeneration.DISABLED;
        this.type = Descriptions.of(Type.getObjectType(internalName));
        this.context = new Implementation.Context.Disabled(type, version, frames) {};
    }

    public MethodDescription describe(int access, String name, String descriptor) {
        return Descriptions.of(type, access, name, descriptor);
    }

    public MethodVisitor inline(Advice advice, MethodDescription method, MethodVisitor next) {
        return advice.wrap(type, method, next, context, TypePool.Empty.INSTANCE, 0, 0);
    }
}
