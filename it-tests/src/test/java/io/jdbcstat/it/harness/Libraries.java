package io.jdbcstat.it.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.testbed.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** This module's dependencies by artifact id. For any other jar there is {@code MavenArtifacts}. */
public final class Libraries {
    private static final Map<String, Path> JARS = new HashMap<>();
    private static final Map<String, Set<String>> NEEDS = new HashMap<>();

    static {
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            // In a Maven repository: ARTIFACT/VERSION/FILE.jar
            Path jar = Path.of(entry);
            if (jar.getNameCount() > 2) {
                JARS.put(jar.getName(jar.getNameCount() - 3).toString(), jar);
            }
        }
        try {
            readNeeds(new ObjectMapper()
                    .readTree(Project.target().resolve("libraries.json").toFile()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Libraries() {}

    /** The one jar, without what it needs. */
    public static Path jar(String artifactId) {
        return Objects.requireNonNull(JARS.get(artifactId), artifactId + " is not a dependency in it-tests/pom.xml");
    }

    /** These libraries and all that they need. SLF4J gets its silent binding, or it would warn on stderr. */
    public static List<Path> withDependencies(String... artifactIds) {
        Set<String> all = new LinkedHashSet<>();
        for (String artifactId : artifactIds) {
            jar(artifactId);
            collect(artifactId, all);
        }
        if (all.contains("slf4j-api")) {
            all.add("slf4j-nop");
        }
        // The graph also names artifacts that are only a POM.
        return all.stream().filter(JARS::containsKey).map(JARS::get).toList();
    }

    private static void collect(String artifactId, Set<String> all) {
        if (all.add(artifactId)) {
            NEEDS.getOrDefault(artifactId, Set.of()).forEach(needed -> collect(needed, all));
        }
    }

    private static void readNeeds(JsonNode node) {
        Set<String> needs = NEEDS.computeIfAbsent(node.get("artifactId").asText(), id -> new LinkedHashSet<>());
        for (JsonNode child : node.path("children")) {
            needs.add(child.get("artifactId").asText());
            readNeeds(child);
        }
    }
}
