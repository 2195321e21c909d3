package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import io.jdbcstat.it.cli.Bank;
import io.jdbcstat.it.entry.Http;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manifests of the manual, without a cluster. Fabric8 generates its models from the published schemas. */
@Tag("wide")
class KubernetesIT {
    private static final Map<String, String> MODELS = Map.of(
            "apps/v1 Deployment", "io.fabric8.kubernetes.api.model.apps.Deployment",
            "v1 PersistentVolumeClaim", "io.fabric8.kubernetes.api.model.PersistentVolumeClaim",
            "monitoring.coreos.com/v1 PodMonitor", "io.fabric8.openshift.api.model.monitoring.v1.PodMonitor");

    /** The models would keep a field that their schema lacks. */
    private static final ObjectMapper STRICT = new ObjectMapper()
            .setAnnotationIntrospector(new JacksonAnnotationIntrospector() {
                private static final long serialVersionUID = 1;

                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return false;
                }
            });

    private static URLClassLoader models;
    private static String manifests;

    @BeforeAll
    static void load() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path jar : MavenArtifacts.withDependencies(
                "io.fabric8:kubernetes-model-apps:7.9.0",
                "io.fabric8:openshift-model-monitoring:7.9.0",
                "com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.23.0")) {
            jars.add(jar.toUri().toURL());
        }
        models = new URLClassLoader(jars.toArray(URL[]::new), KubernetesIT.class.getClassLoader());
        manifests = Files.readString(Project.root().resolve("docs/kubernetes.yaml"));
    }

    @AfterAll
    static void close() throws IOException {
        models.close();
    }

    @Test
    void eachFieldIsInItsSchemaAndHasItsType() throws Exception {
        assertThat(checked(manifests)).hasSameSizeAs(MODELS.keySet());
        assertThatThrownBy(() -> checked(manifests.replace("interval:", "intervals:")))
                .isInstanceOf(UnrecognizedPropertyException.class);
    }

    @Test
    void aJvmWithThePodsVariablesIsScrapedAndLeavesItsHistory(@TempDir Path root) throws Exception {
        List<JsonNode> documents = checked(manifests);
        JsonNode pod = documents.get(0).at("/spec/template/spec");
        JsonNode scrape = documents.get(2).at("/spec/podMetricsEndpoints/0");
        JsonNode port = pod.at("/containers/0/ports/0");
        assertThat(scrape.get("port")).isEqualTo(port.get("name"));
        Path jar = Path.of(root + pod.at("/initContainers/0/command/2").asText());
        Files.createDirectories(jar.getParent());
        Files.copy(Project.java8Jar(), jar);
        int free = Ports.free();
        Fork fork = Fork.of(Bank.class).libraries("h2");
        for (JsonNode variable : pod.at("/containers/0/env")) {
            if (variable.has("value")) {
                String value = variable.get("value").asText();
                fork.env(
                        variable.get("name").asText(),
                        value.replaceFirst("/", root + "/").replace("0.0.0.0:" + port.get("containerPort"), "" + free));
            }
        }

        try (Running bank = fork.start()) {
            bank.awaitLine("ready");
            assertThat(new Http(free).send(200, "GET " + scrape.get("path").asText()))
                    .contains("create table account");
            assertThat(bank.terminate().stderr()).doesNotContain("[jdbcstat]");
        }
        String history = root + pod.at("/containers/0/volumeMounts/1/mountPath").asText();
        assertThat(Fork.cli("dump", history).run().quietly().stdout()).contains("create table account");
    }

    private static List<JsonNode> checked(String yaml) throws IOException, ReflectiveOperationException {
        JsonFactory parser = (JsonFactory) models.loadClass("com.fasterxml.jackson.dataformat.yaml.YAMLFactory")
                .getConstructor()
                .newInstance();
        List<JsonNode> documents = new ObjectMapper(parser)
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(yaml)
                .readAll();
        for (JsonNode document : documents) {
            String kind = document.get("apiVersion").asText() + " "
                    + document.get("kind").asText();
            STRICT.treeToValue(document, models.loadClass(MODELS.get(kind)));
        }
        return documents;
    }
}
