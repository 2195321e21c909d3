package io.jdbcstat.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that the agent of commit fe92bfc wrote for a small shop on H2 and HikariCP, over a sampled run and a full one, and
 * that commit 261e991 wrote for the demo. Users keep such files, so every field must arrive in every release. Never write them again.
 */
class ReleasedFilesIT {
    private static final Path FILES = Project.root().resolve("it-tests/src/test/resources/io/jdbcstat/it/cli");

    /** What tells the entries of a list apart, since they are in no promised order. */
    private static final List<String> IDENTITY =
            List.of("kind", "queryid", "db", "name", "frame", "start", "at", "state");

    /** The lists whose order means something. */
    private static final String ORDERED = ".*\\.(examples|steps)";

    /** What describes the JVM that wrote the file, and not its statistics. */
    private static final String OF_THE_RUN =
            "\\.activity.*|\\.info\\.(taken_at|observed_ms|host|pid|label|agent_version|memory_bytes|drivers.*)";

    @TempDir
    Path folder;

    /** An application that sends no SQL. */
    public static final class Idle {
        private Idle() {}

        public static void main(String[] arguments) {}
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "release-0.1.0/snapshot.json",
                "release-0.1.0/save.json",
                "commit-261e991/snapshot.json",
                "commit-261e991/save.json"
            })
    void theCommandLineReadsEveryField(String name) {
        assertHasEveryField(Cli.CURRENT.dump(FILES.resolve(name)), Dump.read(FILES.resolve(name)), "");
    }

    @Test
    void aBaselineStillHoldsEveryCount() throws IOException {
        Path baseline = FILES.resolve("commit-261e991/baseline.txt");
        Path snapshot = FILES.resolve("commit-261e991/snapshot.json");
        assertThat(Cli.CURRENT.output("check", baseline, snapshot)).containsIgnoringCase("passed");

        Path lowered = Files.writeString(
                folder.resolve("lowered.txt"), Files.readString(baseline).replace(" 25 ", " 2 "));
        Outcome check = Cli.CURRENT.fork("check", lowered, snapshot).run();

        assertThat(check.exitCode()).isEqualTo(1);
        assertThat(check.stdout()).contains("orderHistory", "from 2 to 25");
    }

    @ParameterizedTest
    @ValueSource(strings = {"release-0.1.0/save.json", "commit-261e991/save.json"})
    void theAgentRestoresEveryField(String name) throws IOException {
        String saved = endingFiveMinutesAgo(Files.readString(FILES.resolve(name)));
        Path file = Files.writeString(folder.resolve("save.json"), saved);

        Fork.of(Idle.class).agentExactly("save=" + file).run().quietly();

        Dump restored = Dump.read(file);
        assertThat(restored.info().text("host")).as("written again").isNotEqualTo("shop-1");
        assertThat(restored.info().count("observed_ms"))
                .isGreaterThanOrEqualTo(Dump.parse(saved).info().count("observed_ms"));
        assertHasEveryField(restored, Dump.parse(saved), OF_THE_RUN);
    }

    /** The agent drops minutes that are older than a quarter of an hour. */
    private static String endingFiveMinutesAgo(String json) {
        Instant taken = Instant.parse(Dump.parse(json).info().text("taken_at")).truncatedTo(ChronoUnit.MINUTES);
        Duration shift = Duration.between(taken, Instant.now().truncatedTo(ChronoUnit.MINUTES))
                .minusMinutes(5);
        return Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[0-9:.]+Z")
                .matcher(json)
                .replaceAll(time -> Instant.parse(time.group()).plus(shift).toString());
    }

    private static void assertHasEveryField(Dump actual, Dump released, String exceptPaths) {
        Map<String, JsonNode> found = fields(actual);
        Map<String, JsonNode> expected = fields(released);
        expected.keySet().removeIf(path -> path.matches(exceptPaths) || path.equals(".info.normaliser_version"));
        assertThat(expected).hasSizeGreaterThan(500);
        assertThat(actual.queries()).containsExactlyInAnyOrderElementsOf(released.queries());
        assertSoftly(softly -> expected.forEach((path, value) -> {
            JsonNode got = found.get(path);
            if (value.isNumber() && got != null && got.isNumber()) {
                // The table keeps times as whole nanoseconds, and bins as floats.
                softly.assertThat(got.asDouble())
                        .as(path)
                        .isCloseTo(value.asDouble(), Percentage.withPercentage(0.001));
            } else {
                softly.assertThat(String.valueOf(got)).as(path).isEqualTo(value.toString());
            }
        }));
    }

    private static Map<String, JsonNode> fields(Dump dump) {
        JsonNode root = dump.root().json();
        Map<String, JsonNode> fields = new TreeMap<>();
        collect("", root, root.get("frames"), fields);
        return fields;
    }

    private static void collect(String path, JsonNode node, JsonNode frames, Map<String, JsonNode> fields) {
        if (node.isValueNode()) {
            // Entries of a list that the release did not have may share an identity.
            JsonNode earlier = fields.put(path, node);
            assertThat(earlier == null || path.startsWith(".info.restored_runs"))
                    .as("only one %s", path)
                    .isTrue();
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            // Frames are numbered anew in each file. They are compared by name, as the identity of their stack.
            if (!field.getKey().equals("frames")) {
                collect(path + "." + field.getKey(), field.getValue(), frames, fields);
            }
        }
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            JsonNode item = node.get(i);
            StringBuilder identity =
                    new StringBuilder(item.isObject() && !path.matches(ORDERED) ? "" : Integer.toString(i));
            IDENTITY.forEach(name -> identity.append(item.path(name).asText("")));
            item.path("frames").forEach(number -> identity.append(frames.get(number.asInt())));
            collect(path + "[" + identity + "]", item, frames, fields);
        }
    }
}
