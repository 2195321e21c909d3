package io.jdbcstat.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/**
 * What a forked JVM left behind.
 *
 * @param directory its working directory
 */
public record Outcome(int exitCode, String stdout, String stderr, Path directory) {

    /** Asserts exit status 0. */
    public Outcome successfully() {
        assertThat(exitCode).as("exit status of %s", this).isZero();
        return this;
    }

    /** Asserts exit status 0 and an empty stderr. */
    public Outcome quietly() {
        assertThat(successfully().stderr()).as("stderr in %s", directory).isEmpty();
        return this;
    }

    /** The snapshot written at exit, under {@link Fork#agent}. */
    public Dump snapshot() {
        return snapshot(Fork.EXIT_SNAPSHOT);
    }

    /** One that the fixture kept with {@code AgentBean.saveSnapshot}. */
    public Dump snapshot(String name) {
        Path file = directory.resolve(name + ".json");
        assertThat(file).as("snapshot of %s", this).exists();
        return Dump.read(file);
    }

    /** The value in the first {@code name=value} line of stdout. */
    public String printed(String name) {
        return stdout.lines()
                .filter(line -> line.startsWith(name + "="))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no line " + name + "=... in " + this));
    }

    public long printedLong(String name) {
        return Long.parseLong(printed(name));
    }

    public double printedDouble(String name) {
        return Double.parseDouble(printed(name));
    }
}
