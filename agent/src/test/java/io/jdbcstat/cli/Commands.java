package io.jdbcstat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs commands on the snapshots in a folder. Words are split at spaces; {@code @} stands for the folder. */
record Commands(Path folder) {
    record Result(int status, String out, String err) {}

    static Result execute(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(arguments, out, err);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    void write(String name, Snapshot snapshot) throws IOException {
        Files.writeString(folder.resolve(name + ".json"), SampleSnapshots.toJson(snapshot));
    }

    String ok(String command, String... more) {
        Result result = run(command, more);
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
        return result.out();
    }

    /** The words in {@code more} are not split. */
    Result run(String command, String... more) {
        return execute(Stream.concat(Stream.of(words(command)), Stream.of(more)).toArray(String[]::new));
    }

    String[] words(String command) {
        return Arrays.stream(command.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
    }
}
