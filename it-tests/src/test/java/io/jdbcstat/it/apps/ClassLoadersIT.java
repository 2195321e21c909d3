package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;
import net.bytebuddy.matcher.ElementMatchers;
import org.apache.felix.framework.FrameworkFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;

class ClassLoadersIT {
    @Test
    void driverInAFelixBundleWithoutBootDelegation() {
        Fork felix = Fork.of(InFelix.class, Libraries.jar("h2").toUri()).libraries("org.apache.felix.framework");
        Comparison.assertOnlyLedger(Comparison.withAndWithoutAgent(felix).snapshot(), 1);
    }

    @Test
    @Tag("wide")
    void twoVersionsOfADriverInLoadersThatDelegateOnlyJava() {
        Fork siblings = Fork.of(InSiblings.class, Libraries.jar("h2"), MavenArtifacts.jar("com.h2database:h2:1.4.200"));
        Comparison.assertOnlyLedger(Comparison.withAndWithoutAgent(siblings).snapshot(), 2);
    }

    @Test
    @Tag("wide")
    void applicationKeepsItsOlderByteBuddy() {
        Path old = MavenArtifacts.jar("net.bytebuddy:byte-buddy:1.12.19");
        Outcome outcome = Comparison.withAndWithoutAgent(
                Fork.of(WithByteBuddy.class).libraries("h2").classPath(old));
        assertThat(outcome.printed("from")).endsWith(old.getFileName().toString());
        assertThat(outcome.printed("copies")).isEqualTo("1");
        Comparison.assertOnlyLedger(outcome.snapshot(), 1);
    }

    @Test
    void driverWithMeaninglessClassNamesIsFound(@TempDir Path folder) throws IOException {
        Path classes = Project.target().resolve("classes");
        String stub = StubDriver.class.getPackageName().replace('.', '/');
        Map<String, String> names = new HashMap<>();
        try (Stream<Path> files = Files.list(classes.resolve(stub))) {
            files.forEach(file ->
                    names.put(stub + "/" + file.getFileName().toString().replace(".class", ""), "a/a" + names.size()));
        }
        Map<String, byte[]> renamed = new HashMap<>();
        for (String name : names.keySet()) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(Files.readAllBytes(classes.resolve(name + ".class")))
                    .accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, names)), ClassReader.SKIP_DEBUG);
            renamed.put(names.get(name) + ".class", writer.toByteArray());
        }
        Fork fork = Fork.of(ByName.class, names.get(stub + "/StubDriver").replace('/', '.'))
                .classPath(Jars.write(folder.resolve("a.jar"), Map.of(), renamed));
        Dump dump = Comparison.withAndWithoutAgent(fork).snapshot();
        Comparison.assertRow(dump, "insert into ledger", 21, 21);
        Comparison.assertRow(dump, "select amount", 10, 10);
    }

    static final class InFelix {
        public static void main(String[] arguments) throws Exception {
            Framework felix = new FrameworkFactory().newFramework(Map.of("felix.bootdelegation.implicit", "false"));
            felix.start();
            try {
                Bundle h2 = felix.getBundleContext().installBundle(arguments[0]);
                h2.start();
                Ledger.run(h2.loadClass("org.h2.Driver"), "jdbc:h2:mem:ledger");
            } finally {
                felix.stop();
                felix.waitForStop(0);
            }
        }
    }

    static final class InSiblings {
        public static void main(String[] jars) throws Exception {
            for (String jar : jars) {
                try (URLClassLoader loader = new Isolated(Path.of(jar).toUri().toURL())) {
                    Ledger.run(loader.loadClass("org.h2.Driver"), "jdbc:h2:mem:ledger");
                }
            }
        }
    }

    static final class Isolated extends URLClassLoader {
        Isolated(URL jar) {
            super(new URL[] {jar}, null);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.") || name.startsWith("javax.")) {
                return getPlatformClassLoader().loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    static final class WithByteBuddy {
        public static void main(String[] arguments) throws Exception {
            Ledger.main(new String[] {"jdbc:h2:mem:ledger"});
            ClassLoader loader = ClassLoader.getSystemClassLoader();
            Object made = new ByteBuddy()
                    .subclass(Object.class)
                    .method(ElementMatchers.isToString())
                    .intercept(FixedValue.value("made"))
                    .make()
                    .load(loader, ClassLoadingStrategy.Default.INJECTION)
                    .getLoaded()
                    .getConstructor()
                    .newInstance();
            System.out.println(made);
            System.out.println("from="
                    + ByteBuddy.class.getProtectionDomain().getCodeSource().getLocation());
            System.out.println("copies="
                    + loader.resources("net/bytebuddy/ByteBuddy.class").count());
            System.out.println(System.getProperties().stringPropertyNames().stream()
                    .filter(name -> name.contains("bytebuddy"))
                    .toList());
        }
    }

    static final class ByName {
        public static void main(String[] arguments) throws Exception {
            Ledger.run(Class.forName(arguments[0]), StubDriver.URL);
        }
    }
}
