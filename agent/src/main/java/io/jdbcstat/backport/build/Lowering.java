package io.jdbcstat.backport.build;

import io.jdbcstat.backport.ForJava11;
import io.jdbcstat.backport.ForJava8;
import io.jdbcstat.backport.Handle;
import io.jdbcstat.backport.Modules;
import io.jdbcstat.backport.Walker;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import xyz.wagyourtail.jvmdg.ClassDowngrader;
import xyz.wagyourtail.jvmdg.cli.Flags;
import xyz.wagyourtail.jvmdg.compile.ApiShader;
import xyz.wagyourtail.jvmdg.compile.ZipDowngrader;

/**
 * Writes a jar's classes for Java 8, with the substitutes that they call. Under {@code META-INF/versions} it adds
 * them for Java 11, and as they were for 17, so that each Java uses all that it has.
 */
public final class Lowering {
    /** The folder of JvmDowngrader's own classes. */
    static final String SUBSTITUTES = "jvmdowngrader/";

    private static final int VERSION_OFFSET = 6;

    private Lowering() {}

    /**
     * Takes the jar of plain classes, JvmDowngrader's jar, the list of its reviewed substitutes, and the jar to write.
     * Leaves other files beside that.
     */
    public static void main(String[] arguments) throws IOException {
        Path lowered = Path.of(arguments[3]);
        Path withoutSubstitutes = lowered.resolveSibling("without-substitutes.jar");
        // Most libraries are built for Java 8 already, and reading them would double the time.
        Path newer = extract(Path.of(arguments[0]), lowered.resolveSibling("newer.jar"), Lowering::needsLowering);
        lower(newer, withoutSubstitutes);
        addSubstitutes(withoutSubstitutes, Path.of(arguments[1]), lowered);

        Set<String> problems = new LinkCheck(lowered, Files.readAllLines(Path.of(arguments[2]))).problems();
        if (!problems.isEmpty()) {
            throw new IllegalStateException(
                    "jdbcstat-java8.jar would not work; use an older API, or add to io.jdbcstat.backport:\n  "
                            + String.join("\n  ", problems));
        }
    }

    private static boolean needsLowering(ClassReader type) {
        return type.readUnsignedShort(VERSION_OFFSET) > Opcodes.V1_8
                && !type.getClassName().startsWith("io/jdbcstat/backport/build/");
    }

    private static void lower(Path classes, Path lowered) throws IOException {
        Flags flags = forJava8();
        flags.multiReleaseOriginal = true;
        flags.multiReleaseVersions = Set.of(Opcodes.V11);
        try (ClassDowngrader downgrader = ClassDowngrader.downgradeTo(flags)) {
            // Each provider lowers from its release to the one before. Ours replace its own, and forestall later ones.
            downgrader.getVersionProviderFor(17).stub(ForJava11.class);
            downgrader.getVersionProviderFor(11).stub(ForJava8.class);
            Stream.of(Modules.class, Walker.class, Handle.class).forEach(downgrader.getVersionProviderFor(9)::stub);
            ZipDowngrader.downgradeZip(downgrader, classes, Set.of(), lowered);
        }
    }

    private static void addSubstitutes(Path classes, Path tool, Path complete) throws IOException {
        Flags flags = forJava8();
        // Keeps code under the LGPL out of our classes.
        flags.shadeInlining = false;
        // Some substitutes call these, which their own jar lacks.
        Path helpers = extract(
                tool,
                complete.resolveSibling("helpers.jar"),
                type -> type.getClassName().matches("xyz/wagyourtail/jvmdg/(util|exc)/.*"));
        Set<File> substitutes = Set.of(flags.findJavaApi().get(0), helpers.toFile());
        ApiShader.shadeApis(flags, SUBSTITUTES, classes.toFile(), complete.toFile(), substitutes);
    }

    private static Flags forJava8() {
        Flags flags = new Flags();
        flags.classVersion = Opcodes.V1_8;
        return flags;
    }

    private static Path extract(Path jar, Path part, Predicate<ClassReader> wanted) throws IOException {
        try (ZipFile in = new ZipFile(jar.toFile());
                ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(part)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (ZipEntry entry : Collections.list(in.entries())) {
                if (entry.getName().endsWith(".class")) {
                    byte[] classFile = in.getInputStream(entry).readAllBytes();
                    if (wanted.test(new ClassReader(classFile))) {
                        out.putNextEntry(new ZipEntry(entry.getName()));
                        out.write(classFile);
                    }
                }
            }
        }
        return part;
    }
}
