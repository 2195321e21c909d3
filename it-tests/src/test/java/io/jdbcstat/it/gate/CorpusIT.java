package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Misuses of real frameworks and their cures, from {@code src/corpus}. Each case is a request. */
class CorpusIT {
    private static final Path SOURCES = Project.root().resolve("it-tests/src/corpus");
    private static final Pattern CASE =
            Pattern.compile("(?s)@Cases\\.(?:Misuse\\(\"(\\w+)\"\\)|Cure).*?void (\\w+)\\(\\)");

    /** @param findings the one that a misuse must raise, as its kind and its line; none for a cure */
    private record Case(String name, List<String> findings) {}

    @TempDir
    Path classes;

    @TestFactory
    Stream<DynamicTest> hibernate() throws IOException {
        return judge("OnHibernate", Libraries.withDependencies("hibernate-core", "h2"));
    }

    @TestFactory
    Stream<DynamicTest> springData() throws IOException {
        return judge(
                "OnSpringData", Libraries.withDependencies("spring-boot-starter-data-jpa", "hibernate-core", "h2"));
    }

    @TestFactory
    Stream<DynamicTest> myBatis() throws IOException {
        return judge("OnMyBatis", Libraries.withDependencies("mybatis", "h2"));
    }

    @TestFactory
    Stream<DynamicTest> jooq() throws IOException {
        return judge("OnJooq", fetched("org.jooq:jooq:3.19.40"));
    }

    @TestFactory
    Stream<DynamicTest> eclipseLink() throws IOException {
        List<Path> jars = fetched("org.eclipse.persistence:org.eclipse.persistence.jpa:4.0.9");
        return judge("OnEclipseLink", jars, "-javaagent:" + jars.get(0));
    }

    private static List<Path> fetched(String coordinates) {
        List<Path> jars = new ArrayList<>(MavenArtifacts.withDependencies(coordinates));
        jars.add(Libraries.jar("h2"));
        return jars;
    }

    private Stream<DynamicTest> judge(String program, List<Path> jars, String... flags) throws IOException {
        List<Case> cases = casesOf(program);
        compile(program, jars);
        Dump dump = Fork.java(program)
                .classPath(classes)
                .classPath(jars)
                .flags("-XX:TieredStopAtLevel=1")
                .flags(flags)
                .agent("entry_points=" + cases.stream().map(Case::name).collect(Collectors.joining(",")))
                .run()
                .successfully()
                .snapshot();
        assertThat(cases).hasSizeGreaterThanOrEqualTo(8);
        return cases.stream()
                .map(one -> DynamicTest.dynamicTest(one.name, () -> {
                    assertThat(dump.root().list("endpoints"))
                            .anyMatch(endpoint ->
                                    endpoint.text("name").equals(one.name) && endpoint.count("statements") > 0);
                    // A pause of a busy machine is a true gap, and no case is about one.
                    assertThat(dump.findings())
                            .filteredOn(finding -> one.name.equals(finding.text("endpoint"))
                                    && !finding.text("kind").equals("idle_in_transaction"))
                            .extracting(finding -> finding.text("kind") + " "
                                    + finding.text("call_site").replaceAll(".*\\(", "("))
                            .isEqualTo(one.findings);
                }));
    }

    private static List<Case> casesOf(String program) throws IOException {
        String source = Files.readString(SOURCES.resolve(program + ".java"));
        List<Case> cases = new ArrayList<>();
        for (Matcher found = CASE.matcher(source); found.find(); ) {
            List<String> findings = List.of();
            if (found.group(1) != null) {
                long line = source.substring(0, source.indexOf("// here", found.end()))
                        .lines()
                        .count();
                findings = List.of(found.group(1) + " (" + program + ".java:" + line + ")");
            }
            cases.add(new Case(program + "#" + found.group(2), findings));
        }
        return cases;
    }

    private void compile(String program, List<Path> jars) throws IOException {
        Projects.copy(SOURCES.resolve("META-INF"), classes.resolve("META-INF"));
        String libraries = jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        String[] javac = {
            "-proc:none",
            "-cp",
            libraries,
            "-sourcepath",
            SOURCES.toString(),
            "-d",
            classes.toString(),
            SOURCES.resolve(program + ".java").toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .as("javac's exit status")
                .isZero();
    }
}
