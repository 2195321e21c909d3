package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeIT {
    private static final int FILES = 60;
    private static final int ROWS = 5000;

    @Test
    @Tag("wide")
    void sixtyFullSnapshotsMergeInASmallHeap(@TempDir Path folder) throws IOException {
        try (Running bank = Bank.start(
                Bank.fork().agentExactly("max=6000,dump_on_exit=pod.json").in(folder))) {
            for (int row = 1; row < ROWS; row++) {
                bank.send("1 select id as c" + row + " from account");
            }
            bank.finish().quietly();
        }
        List<Object> command = new ArrayList<>(List.of("merge", "-o", "fleet.json"));
        String json = Files.readString(folder.resolve("pod.json"));
        for (int pod = 0; pod < FILES; pod++) {
            command.add(Files.writeString(
                    folder.resolve(pod + ".json"), json.replaceFirst("\"pid\":\\d+", "\"pid\":" + (1 + pod))));
        }

        CURRENT.fork(command.toArray())
                .flags("-Xmx128m")
                .timeout(Duration.ofMinutes(15))
                .in(folder)
                .run()
                .successfully();

        Dump fleet = Dump.read(folder.resolve("fleet.json"));
        assertThat(fleet.rows()).hasSize(ROWS).allMatch(row -> row.calls() == FILES);
        assertThat(fleet.root().list("sources")).hasSize(FILES);
    }
}
