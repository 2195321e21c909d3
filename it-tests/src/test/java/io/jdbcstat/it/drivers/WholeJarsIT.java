package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.MavenArtifacts;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every class of a driver's jar passes the agent and then the JVM's verifier, and keeps its serial version. */
@Tag("wide")
class WholeJarsIT {
    @ParameterizedTest
    @CsvSource({
        "com.oracle.database.jdbc:ojdbc11:23.26.4.0.0, oracle.jdbc.driver.OraclePreparedStatementWrapper",
        "com.microsoft.sqlserver:mssql-jdbc:13.6.2.jre11, com.microsoft.sqlserver.jdbc.SQLServerPreparedStatement"
    })
    void driverWithoutAServerIsInstrumentedAndVerified(String artifact, String statement) throws IOException {
        Outcome outcome = check(MavenArtifacts.jars(artifact));

        assertThat(Files.readAllLines(outcome.directory().resolve("jvm.log")))
                .anyMatch(line -> line.endsWith("End class verification for: " + statement));
        assertThat(Files.readAllLines(outcome.directory().resolve("with-fields")))
                .contains(statement);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = ".*ING")
    void classesThatNoWorkloadLoadsAreVerified(Product product) {
        check(product.jars());
    }

    private static Outcome check(List<Path> jars) {
        Outcome outcome = Audit.unharmed(() ->
                Fork.of(App.class, jars.toArray()).classPath(jars).flags("-Xlog:class+init:file=jvm.log::filecount=0"));

        // A class that needs a library that is not there fails alike in both runs.
        assertThat(outcome.stdout()).doesNotContain("VerifyError", "ClassFormatError", "unverified JDBC class");
        List<Entry> packages = outcome.snapshot().info().list("drivers");
        assertThat(packages).anyMatch(entry -> entry.is("instrumented"));
        assertThat(packages).noneMatch(entry -> entry.text("reason").startsWith("failed"));
        return outcome;
    }

    /** Arguments: the jars. */
    static final class App {
        public static void main(String[] jars) throws IOException {
            StringBuilder withFields = new StringBuilder();
            for (String jar : jars) {
                for (String name : classesIn(jar)) {
                    Class<?> type = null;
                    try {
                        type = Class.forName(name, false, App.class.getClassLoader());
                        // Links the class, which verifies it, without running its initialiser.
                        var unused = type.getDeclaredConstructors();
                        System.out.println(name + " " + computedSerialVersion(type));
                        if (Stream.of(type.getMethods())
                                .anyMatch(m -> m.getName().startsWith("jdbcstat$"))) {
                            withFields.append(name).append('\n');
                        }
                    } catch (LinkageError | ClassNotFoundException failure) {
                        System.out.println(name + " " + failure + (isCore(type) ? " unverified JDBC class" : ""));
                    }
                }
            }
            Files.writeString(Path.of("with-fields"), withFields);
        }

        private static List<String> classesIn(String jar) throws IOException {
            try (JarFile file = new JarFile(jar)) {
                return file.stream()
                        .map(entry -> entry.getName())
                        .filter(name -> name.endsWith(".class") && !name.contains("-"))
                        .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                        .toList();
            }
        }

        private static boolean isCore(Class<?> type) {
            return type != null
                    && Stream.<Class<?>>of(Connection.class, Statement.class, ResultSet.class)
                            .anyMatch(role -> role.isAssignableFrom(type));
        }

        /** Only of JDBC classes that declare none, since computing it runs the initialiser. */
        private static String computedSerialVersion(Class<?> type) {
            if (!Wrapper.class.isAssignableFrom(type)
                    || !Serializable.class.isAssignableFrom(type)
                    || type.isInterface()) {
                return "";
            }
            boolean declared = Stream.of(type.getDeclaredFields())
                    .anyMatch(field -> field.getName().equals("serialVersionUID")
                            && Modifier.isStatic(field.getModifiers())
                            && Modifier.isFinal(field.getModifiers()));
            return declared ? "" : "serial " + ObjectStreamClass.lookup(type).getSerialVersionUID();
        }
    }
}
