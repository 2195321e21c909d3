package io.jdbcstat.backport.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkCheckTest {
    private static final String OURS = "io/jdbcstat/cli/Command";
    private static final String SUBSTITUTE = "jvmdowngrader/xyz/wagyourtail/jvmdg/j9/stub/java_base/J_L_Thread";

    @TempDir
    Path folder;

    @Test
    void whatJava8HasPassesAlsoIfItIsInherited() throws IOException {
        assertThat(problems(OURS, "java/util/concurrent/ForkJoinWorkerThread", "yield"))
                .isEmpty();
    }

    @Test
    void aNewerMethodOrClassIsNamed() throws IOException {
        assertThat(problems(OURS, "java/lang/Thread", "onSpinWait"))
                .containsExactly(OURS + " uses java/lang/Thread onSpinWait()V, which Java 8 lacks");
        assertThat(problems(OURS, "java/lang/invoke/VarHandle", "fullFence")).hasSize(1);
    }

    @Test
    void aSubstituteMustExistAndHaveBeenReviewed() throws IOException {
        assertThat(problems(OURS, SUBSTITUTE, "work", "j9/J_L_Thread")).isEmpty();
        assertThat(problems(OURS, SUBSTITUTE, "work", "j9/J_L_Thread.work")).isEmpty();
        assertThat(problems(OURS, SUBSTITUTE, "absent", "j9/J_L_Thread")).hasSize(1);
        assertThat(problems(OURS, SUBSTITUTE, "work", "j9/J_L_Thread.other", "j10/J_L_Thread"))
                .singleElement()
                .asString()
                .endsWith("is not in reviewed-substitutes.txt");
    }

    @Test
    void codeOutsideOurLoaderMayCallNoSubstitute() throws IOException {
        assertThat(problems("java/sql/JdbcstatHooks", SUBSTITUTE, "work", "j9/J_L_Thread"))
                .singleElement()
                .asString()
                .endsWith("it cannot see from where it runs");
    }

    private Set<String> problems(String user, String owner, String method, String... reviewed) throws IOException {
        Path jar = folder.resolve("lowered.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            addCaller(out, user, owner, method);
            addCaller(out, SUBSTITUTE, "java/lang/Thread", "yield");
        }
        return new LinkCheck(jar, List.of(reviewed)).problems();
    }

    private static void addCaller(ZipOutputStream jar, String name, String owner, String method) throws IOException {
        ClassWriter type = new ClassWriter(0);
        type.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        type.visitMethod(Opcodes.ACC_STATIC, "work", "()V", null, null)
                .visitMethodInsn(Opcodes.INVOKESTATIC, owner, method, "()V", false);
        jar.putNextEntry(new ZipEntry(name + ".class"));
        jar.write(type.toByteArray());
    }
}
