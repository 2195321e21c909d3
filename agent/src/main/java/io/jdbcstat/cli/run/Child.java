package io.jdbcstat.cli.run;

import io.jdbcstat.cli.top.Terminals;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.Signals;

/** The user's command. It has our standard streams, and gets the signals that would have ended us. */
public final class Child {
    private static final String INTERRUPT = "INT";
    private static final String TERMINATE = "TERM";
    private static final List<String> PASSED_ON = List.of(INTERRUPT, TERMINATE, "HUP");

    private Child() {}

    /** Returns its exit status. */
    public static int run(List<String> command, Map<String, String> moreEnvironment)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().putAll(moreEnvironment);
        Process process = builder.start();
        Map<String, Object> earlierHandlers = new LinkedHashMap<>();
        for (String signal : PASSED_ON) {
            earlierHandlers.put(signal, Signals.register(signal, () -> passOn(signal, process)));
        }
        try {
            return process.waitFor();
        } finally {
            earlierHandlers.forEach(Signals::unregister);
        }
    }

    private static void passOn(String signal, Process process) {
        if (signal.equals(TERMINATE)) {
            process.destroy();
        } else if (!(signal.equals(INTERRUPT) && Terminals.errorIsTerminal())) {
            // A terminal sends Ctrl-C to the command as well, and many programs take a second one as "quit at once".
            send(signal, process);
        }
    }

    /** Java itself can send only TERM and KILL. */
    private static void send(String signal, Process process) {
        try {
            new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + process.pid()).start();
        } catch (IOException noShell) {
            process.destroy();
        }
    }
}
