package io.jdbcstat.cli.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Finds out from Linux's {@code /proc} whether an attach can work. An attach begins with SIGQUIT, which ends a process
 * that does not catch it, and makes a JVM that cannot answer print its threads on the application's stdout.
 */
final class AttachCheck {
    /** Before it, the attach API may look for the socket in its own {@code /tmp} (JDK-8327114). */
    private static final int JAVA_THAT_FINDS_ANOTHER_TMP = 24;

    private static final String ROOT = "0";
    private static final Path TMP = Path.of("/tmp");

    private final LocalProcess process;
    private final LocalProcess self = new LocalProcess(ProcessHandle.current());

    AttachCheck(LocalProcess process) {
        this.process = process;
    }

    /** Throws unless this is a JVM that will answer us. */
    void requireAnswer() {
        requireSameUser();
        if (!process.status("Tgid").equals(Long.toString(process.pid()))) {
            throw process.refusal("is a thread of process " + process.status("Tgid") + "; give that id");
        }
        if (!process.isJvm()) {
            throw process.refusal("is not a JVM, or the system hides it from this user; list the JVMs with ps");
        }
        if (process.status("State").matches("[Tt].*")) {
            throw process.refusal("is stopped; let it continue first");
        }
        if (process.options().turnOn("DisableAttachMechanism")) {
            throw process.refusal(
                    "does not allow attaching; drop its -XX:+DisableAttachMechanism, or " + SourceException.USE_HTTP);
        }
        requireSocket();
    }

    /** Throws if the JVM would refuse to load this jar. */
    void requireLoad(Path jar) {
        if (process.options().turnOff("EnableDynamicAgentLoading")) {
            throw process.refusal("loads no agent while it runs; drop its -XX:-EnableDynamicAgentLoading,"
                    + " or start it with -javaagent:" + jar);
        }
        if (!Files.exists(process.file(jar))) {
            throw process.refusal("has no " + jar + "; copy the jar to a folder that it sees, and run that copy");
        }
    }

    private void requireSameUser() {
        if (self.effective("Uid").equals(ROOT)) {
            return;
        }
        if (!self.effective("Uid").equals(process.effective("Uid"))) {
            throw process.refusal("belongs to another user, " + process.user() + "; run the command as that user");
        }
        if (!self.effective("Gid").equals(process.effective("Gid"))) {
            throw process.refusal("runs in another group, " + process.effective("Gid")
                    + "; run the command with that group, or as root");
        }
    }

    /** The JVM answers on a socket in its {@code /tmp}. With {@code -Xrs} it opens that at start, and catches no signal. */
    private void requireSocket() {
        Path tmp = process.file(TMP);
        boolean sharesOurIds = process.innermostPid() == process.pid();
        if (sharesOurIds && Runtime.version().feature() < JAVA_THAT_FINDS_ANOTHER_TMP && !isOurs(tmp)) {
            throw process.refusal("has a /tmp of its own, as under systemd's PrivateTmp, where Java "
                    + Runtime.version().feature() + " does not find it; run the command with Java "
                    + JAVA_THAT_FINDS_ANOTHER_TMP + " or later, or after: nsenter --target " + process.pid()
                    + " --mount; or " + SourceException.USE_HTTP);
        }
        if (Files.exists(tmp.resolve(".java_pid" + process.innermostPid()))) {
            return;
        }
        if (!Files.isWritable(tmp)) {
            throw process.refusal("has no /tmp that it can write, which attaching needs; give it one, or "
                    + SourceException.USE_HTTP);
        }
        if (!process.catchesQuit()) {
            throw process.refusal("is a JVM that is still starting, or that does not allow attaching; try again, or "
                    + SourceException.USE_HTTP);
        }
    }

    private static boolean isOurs(Path tmp) {
        try {
            return Files.isSameFile(tmp, TMP);
        } catch (IOException missing) {
            return false;
        }
    }
}
