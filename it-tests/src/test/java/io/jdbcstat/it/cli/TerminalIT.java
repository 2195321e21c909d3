package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalIT {
    @TempDir
    Path folder;

    @OnEachJdk
    void topFollowsALiveApplicationObeysKeysAndRestoresTheTerminal(Jdk jdk) {
        try (Running bank = Bank.start(Bank.fork().agent());
                Tmux tmux = new Tmux(folder)) {
            tmux.type(new Cli(jdk).fork("top", bank.pid(), "--interval", "0.2"));
            assertThat(tmux.awaitScreen("live .*(?s).*No statement ran")).doesNotContain("create table");

            Bank.execute(bank, 40, "select id as \"\u001b]2;owned\u0007\" from account");
            tmux.press("/", "OWNED", "Enter");
            assertThat(tmux.awaitScreen("filter: OWNED(?s).*\\\\u001b]2;owned")).doesNotContain("create table");
            assertThat(tmux.ask("#{pane_title}")).doesNotContain("owned");

            tmux.press("Enter", "w", "w", "w", "w");
            tmux.awaitScreen("calls +40;(?s).*Bank.java");
            tmux.press("a");
            tmux.awaitScreen("Activity\nstate");
            tmux.press("Escape", "w");
            tmux.awaitScreen("share");
            tmux.run("resize-window", "-x", "180", "-y", "30");
            tmux.awaitScreen("p50 +p95");

            bank.finish().quietly();
            tmux.awaitScreen("does not answer(?s).*select id");
            tmux.press("q");
            assertThat(tmux.awaitScreen("same modes").strip()).startsWith("status 0");
            assertThat(tmux.ask("#{alternate_on} #{cursor_flag}")).isEqualTo("0 1");
        }
    }

    @Test
    void topRestoresTheTerminalOnControlCAndWhenItIsKilled() throws IOException {
        Path file = snapshotFile();
        try (Tmux tmux = new Tmux(folder)) {
            // As in a container with a read-only file system, where no native library can be unpacked.
            tmux.type(CURRENT.fork("top", file).flags("-Djava.io.tmpdir=/proc"));
            tmux.awaitScreen("share");
            tmux.press("?", "NPage", "C-c");
            assertThat(tmux.awaitScreen("same modes").strip()).startsWith("status 0");

            tmux.type(CURRENT.fork("top", file));
            tmux.awaitScreen("share");
            ProcessHandle.of(Long.parseLong(tmux.ask("#{pane_pid}")))
                    .orElseThrow()
                    .descendants()
                    .filter(process -> process.info().command().orElse("").endsWith("java"))
                    .forEach(ProcessHandle::destroy);
            assertThat(tmux.awaitScreen("status 143\nsame modes")).doesNotContain("error");
            assertThat(tmux.ask("#{alternate_on} #{cursor_flag}")).isEqualTo("0 1");
        }
    }

    @Test
    void mergeShowsItsProgressOnATerminalAndWipesIt() throws IOException {
        Path file = snapshotFile();
        try (Tmux tmux = new Tmux(folder)) {
            tmux.type(CURRENT.fork("merge", "-", "-o", folder.resolve("merged.json")));
            tmux.awaitScreen("merging \\[ +] 0/1");
            tmux.press("[1, 2]", "Enter");
            tmux.awaitScreen("not a jdbcstat snapshot(?s).*status 2");

            tmux.type(CURRENT.fork("merge", file, "-o", folder.resolve("merged.json")));
            assertThat(tmux.awaitScreen("Merged 1(?s).*status 0")).doesNotContain("merging");
        }
    }

    private Path snapshotFile() throws IOException {
        Path exit = Bank.fork().agentExactly("dump_on_exit=bank.json").run().directory();
        return Files.copy(exit.resolve("bank.json"), folder.resolve("bank.json"));
    }
}
