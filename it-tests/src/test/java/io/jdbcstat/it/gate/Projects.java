package io.jdbcstat.it.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** Builds that run under the command {@code run}, each in a copy of its folder. */
final class Projects {
    static final String OWN_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dshop.own=kept";

    private Projects() {}

    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }

    static Fork fork(Path project, Object... arguments) {
        return Fork.cli(arguments)
                .in(project)
                .env("JAVA_TOOL_OPTIONS", OWN_OPTIONS)
                .timeout(Duration.ofMinutes(10));
    }

    static Outcome run(Path project, Object... arguments) {
        Outcome outcome = fork(project, arguments).run();
        assertThat(outcome.stdout() + outcome.stderr()).doesNotContain("[jdbcstat]");
        return outcome;
    }
}
