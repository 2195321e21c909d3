package io.jdbcstat.it.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A shell in a real pseudo-terminal of 80 by 24, on a tmux server of its own. */
final class Tmux implements AutoCloseable {
    private final Path folder;

    Tmux(Path folder) {
        this.folder = folder;
        run("new-session", "-d", "-x", "80", "-y", "24", "env -u JAVA_TOOL_OPTIONS sh");
    }

    /** Prints "status N" when the command has ended, and then "same modes" if it left those of the terminal alone. */
    void type(Fork command) {
        String quoted = command.command().stream().map(word -> "'" + word + "'").collect(joining(" "));
        press("clear; m=$(stty -g); " + quoted + "; echo status $?; [ $m = $(stty -g) ] && echo 'same' modes", "Enter");
    }

    void press(String... keys) {
        run(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
    }

    /** Waits until the pattern is on the screen, and returns the screen. */
    String awaitScreen(String pattern) {
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(run("capture-pane", "-p")).containsPattern(pattern));
        return run("capture-pane", "-p");
    }

    /** Expands one of tmux's formats, such as {@code #{cursor_flag}}. */
    String ask(String format) {
        return run("display-message", "-p", format).strip();
    }

    String run(String... arguments) {
        List<String> tmux = List.of(Installed.program("tmux").toString(), "-u", "-f", "/dev/null", "-S", "./socket");
        return Programs.run(
                folder, Stream.concat(tmux.stream(), Stream.of(arguments)).toList());
    }

    @Override
    public void close() {
        run("kill-server");
    }
}
