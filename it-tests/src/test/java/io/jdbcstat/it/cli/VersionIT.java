package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionIT {
    @TempDir
    Path folder;

    @Test
    void theVersionNamesTheCommit() {
        String commit = Files.exists(Project.root().resolve(".git")) ? "[0-9a-f]{12,}(-dirty)?" : "unknown";

        assertThat(CURRENT.output("--version").strip()).matches("jdbcstat [0-9.]+ \\(commit " + commit + "\\)");
    }

    @Test
    void anAgentOfAnotherReleaseGetsOneLineWithBothVersions() throws IOException {
        String ours = CURRENT.output("--version").split(" ", -1)[1];
        Path other = Files.copy(Project.agentJar(), folder.resolve("other.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(other)) {
            Path manifest = jar.getPath("META-INF/MANIFEST.MF");
            Files.writeString(manifest, Files.readString(manifest).replace("Version: " + ours, "Version: 99.1.0"));
        }
        int http = Ports.free();
        int jmx = Ports.free();
        String remote = "-Dcom.sun.management.jmxremote.";
        try (Running bank = Bank.start(Bank.fork()
                .flags("-javaagent:" + other + "=http=" + http)
                .flags(remote + "port=" + jmx, remote + "host=127.0.0.1", "-Djava.rmi.server.hostname=127.0.0.1")
                .flags(remote + "authenticate=false", remote + "ssl=false"))) {
            for (Object source : List.of(
                    bank.pid(),
                    "http://localhost:" + http,
                    "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + jmx + "/jmxrmi")) {
                assertThat(CURRENT.error("dump", source)).contains("runs jdbcstat 99.1.0, and this is " + ours + ";");
            }
            bank.finish().quietly();
        }
    }
}
