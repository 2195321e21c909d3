package io.jdbcstat.it.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JarContentsIT {
    /** The package of each library in the jar, and how the name of its folder of notices begins. */
    private static final Map<String, String> LIBRARIES = Map.ofEntries(
            entry("net/bytebuddy/", "byte-buddy"),
            entry("org/agrona/", "agrona"),
            entry("org/jctools/", "jctools-core"),
            entry("com/datadoghq/sketch/", "sketches-java"),
            entry("com/google/re2j/", "re2j"),
            entry("com/fasterxml/jackson/core/", "jackson-core"),
            entry("de/siegmar/fastcsv/", "fastcsv"),
            entry("io/prometheus/metrics/", "prometheus-metrics"),
            entry("org/postgresql/", "postgresql"),
            entry("META-INF/resources/webjars/uplot/", "uplot"),
            entry("picocli/", "picocli"),
            entry("org/jline/", "jline"));

    @Test
    void theJarStaysUnder15Megabytes() throws IOException {
        assertThat(Files.size(Project.agentJar())).isLessThan(15_000_000);
    }

    @Test
    void anApplicationSeesNothingButTheLauncher() throws IOException {
        List<String> entries = entries();

        assertThat(entries)
                .filteredOn(name -> name.endsWith(".class"))
                .isNotEmpty()
                .allMatch(name -> name.matches("io/jdbcstat/launcher/[^/]+"));
        assertThat(entries)
                .allMatch(name ->
                        name.matches("(inst|META-INF/notices|io/jdbcstat/launcher)/.*|META-INF/(MANIFEST.MF)?"));
    }

    /** The agent's threads have our loader as their context loader, which is where DriverManager looks. */
    @Test
    void theDriverOfTheCommandLineIsNoService() throws IOException {
        assertThat(entries())
                .contains("inst/org/postgresql/Driver.classdata")
                .noneMatch(name -> name.endsWith("services/java.sql.Driver"));
    }

    @Test
    void everyLibraryHasItsLicence() throws IOException {
        List<String> entries = entries();

        assertThat(entries)
                .filteredOn(name -> name.endsWith(".classdata"))
                .filteredOn(name -> !name.matches("inst/(io/jdbcstat/|java/sql/Jdbcstat).*"))
                .allMatch(
                        name -> LIBRARIES.keySet().stream().anyMatch(prefix -> name.startsWith("inst/" + prefix)),
                        "belongs to a library that is listed here");
        LIBRARIES.forEach((prefix, notices) -> assertThat(entries)
                .as(notices)
                .anyMatch(name -> name.startsWith("inst/" + prefix))
                .anyMatch(name -> name.startsWith("META-INF/notices/" + notices) && name.endsWith("/LICENSE")));
    }

    @Test
    void onlyTheJarForJava8HasClassesUnderTheLgplAndTheirNotice() throws IOException {
        assertThat(entries()).noneMatch(name -> name.contains("jvmd"));
        assertThat(entries(Project.java8Jar()))
                .anyMatch(name -> name.startsWith("inst/jvmdowngrader/"))
                .contains("META-INF/notices/jvmdowngrader/LICENSE", "META-INF/notices/jvmdowngrader/NOTICE")
                .containsAll(entries().stream()
                        .filter(name -> name.startsWith("META-INF/"))
                        .toList())
                .filteredOn(name -> name.endsWith(".class"))
                .allMatch(name -> name.matches("io/jdbcstat/launcher/[^/]+"));
    }

    @Test
    void java8CanLoadEveryClassThatIsNotMeantForANewerOne() throws IOException {
        try (ZipFile jar = new ZipFile(Project.java8Jar().toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("(?!META-INF/versions/).*\\.class(data)?")) {
                    byte[] header = jar.getInputStream(entry).readNBytes(8);
                    assertThat((int) header[7]).as(entry.getName()).isLessThanOrEqualTo(52);
                }
            }
        }
    }

    private static List<String> entries() throws IOException {
        return entries(Project.agentJar());
    }

    private static List<String> entries(Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
